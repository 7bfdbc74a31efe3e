#include "coat.wgsl"

// Set for each coated mesh instance. For the others that share its material, there are no slices.
var<uniform> coatFromWorld: mat4x4f;
var<uniform> coatBlock: vec4f;
var<uniform> coatSlices: vec2f;

// The coat's colour and gloss.
var<uniform> coatFinish: vec4f;

// What coatShown gave for this pixel.
var<private> coatHere: f32;

// How much of the pixel's surface is hidden by its coat, on the side that is seen.
fn coatShown(position: vec3f, eye: vec3f) -> f32 {
    let across = cross(dpdx(position), dpdy(position));
    if (coatSlices.x == 0.0) {
        return 0.0;
    }
    let facing = select(-across, across, dot(across, eye - position) > 0.0) * inverseSqrt(max(dot(across, across), 1e-36));
    return coatOpacity(coatBlock, coatSlices, (coatFromWorld * vec4f(position, 1.0)).xyz, (coatFromWorld * vec4f(facing, 0.0)).xyz);
}
