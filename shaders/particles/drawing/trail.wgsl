#constants "../../../scripts/particles/drawing/drawing-layout.ts"
#include "look.wgsl"

// A ribbon through the places where a particle was.

// Rows of earlier positions, and last a row of birthplaces.
var<storage, read> trailPlaces: array<vec4u>;
var<uniform> trailBirthRow: u32;

// For the present and then each row, the latest first: how many seconds ago it was, and which row it is.
var<uniform> trailMoments: array<vec4f, TRAIL_MOST_POINTS>;
var<uniform> trailLastMoment: u32;

// Its length in seconds, and its width as a share of the particle's.
var<uniform> trailShape: vec2f;

// A place relative to the particle's origin, and how long ago it was there.
fn trailPoint(look: Look, point: u32) -> vec4f {
    let moment = trailMoments[min(point, trailLastMoment)];
    let row = select(gpuWhole(moment.y), trailBirthRow, moment.x >= look.particle.age);
    let recorded = bitcast<vec3f>(trailPlaces[row * particleCapacity + look.slot].xyz);
    return vec4f(select(recorded, look.particle.position, moment.x == 0.0), min(moment.x, look.particle.age));
}

// `vertex` holds the side, the number of the point, and last the particle's place in its instance.
fn drawVertex(vertex: vec4f, meshNormal: vec3f, meshUv: vec2f, instance: u32, view: mat4x4f) -> LookVertex {
    let look = lookOf(instance, vertex.w);
    let point = min(gpuWhole(vertex.y), trailLastMoment);
    let later = trailPoint(look, max(point, 1u) - 1u);
    let recorded = trailPoint(look, point);

    // The tail slides along its segment, so that it does not jump when a row is recorded.
    let here = mix(later, recorded, saturate((trailShape.x - later.w) / max(recorded.w - later.w, 1e-9)));
    let centre = particleOrigin(look.particle) + select(look.particle.position, here.xyz, look.size > 0.0);
    let axes = mat3x3f(view[0].xyz, view[1].xyz, view[2].xyz);
    let seen = axes * centre + view[3].xyz;
    let toEye = select(-seen, vec3f(0.0, 0.0, 1.0), lookPixel.y > 0.0);
    let across = cross(axes * (later.xyz - trailPoint(look, point + 1u).xyz), toEye);
    let side = select(vec3f(0.0), vertex.x * normalize(across), dot(across, across) > 1e-24);

    let left = 1.0 - here.w / trailShape.x;
    let widened = lookWiden(0.5 * look.size * trailShape.y * mix(0.5, 1.0, left), -seen.z);
    let color = vec4f(look.color.rgb, look.color.a * left * widened.y);
    let normal = normalize(side + vec3f(0.0, 0.0, 1.0)) * axes;
    return LookVertex(centre + widened.x * (side * axes), lookUv(look, vec2f(0.5 + 0.5 * vertex.x, 0.5)), color, normal, centre);
}
