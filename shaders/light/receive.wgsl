#include "../shading/volume-light.wgsl"
#include "shares.wgsl"

fn receiveBlend(light: VolumeLight, ambient: vec3f) -> vec3f {
    return light.irradiance + (1.0 - light.coverage) * ambient;
}

// The normal of a material that no light has made the engine work one out for.
fn receiveFlatNormal(position: vec3f, eye: vec3f) -> vec3f {
    let normal = normalize(cross(dpdx(position), dpdy(position)));
    return faceForward(normal, position - eye, normal);
}

// Replaces the ambient light. The engine adds its direct light to the same sum, all of which is later multiplied by
// receiveDirectShare, so the ambient light is divided by that here.
fn receiveAmbient(ambient: vec3f, position: vec3f, normal: vec3f, facing: vec3f) -> vec3f {
    let light = volumeLightAt(position, normal, facing);
    let irradiance = receiveBlend(light, ambient);
    receiveReflectionShare = min((dot(irradiance, vec3f(1.0)) + 1e-6) / (dot(ambient, vec3f(1.0)) + 1e-6), 1.0);
    receiveDirectShare = max(receiveDirectShare * light.direct, 1e-5);
    return irradiance / receiveDirectShare;
}
