#include "../../shading/scene-lights.wgsl"
#include "../../shading/volume-fog.wgsl"
#include "../../shading/volume-light.wgsl"
#include "look.wgsl"

var<private> lightingHasVolumes: bool = false;
var<private> lightingHasFog: bool = false;

var<uniform> lightingMask: u32;

// 0 for a solid. Spray and smoke let light through, so theirs reaches round to the far side.
var<uniform> lightingWrap: f32;

// The light that a vertex reflects or scatters, as a multiple of its colour.
fn lightingAt(vertex: LookVertex, ambient: vec3f) -> vec3f {
    var direct = vec3f(0.0);
    for (var i = 0u; i < sceneLightCount; i++) {
        let light = sceneLightAt(i, vertex.position);
        let facing = saturate((dot(vertex.normal, light.direction) + lightingWrap) / (1.0 + lightingWrap));
        direct += select(0.0, facing, sceneLightReaches(light, lightingMask)) * light.irradiance;
    }
    if (lightingHasFog) {
        direct *= fogDirectShare(vertex.centre, vertex.normal);
    }
    if (lightingHasVolumes) {
        let volume = volumeLightAt(vertex.centre, vertex.normal, vec3f(0.0));
        return volume.direct * direct + volume.irradiance + (1.0 - volume.coverage) * ambient;
    }
    return direct + ambient;
}
