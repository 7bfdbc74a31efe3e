#include "cubes.wgsl"
#include "hits.wgsl"
#include "medium.wgsl"

// See shading/volume-fog.wgsl.
var<storage, read_write> latticeGlow: array<vec4u>;

fn kernelMain(index: u32) {
    let medium = latticeMedium[index];
    let albedo = volumeColor(medium.x) / max(bitcast<f32>(medium.y), 1e-20);
    let diffuse = volumePackColor(albedo * cubeMean(cubeAt(index)), 0.5);
    let last = (medium.y & 0xfffffffeu) | u32(hitsAt(index).x != 0u);
    latticeGlow[index] = vec4u(diffuse, volumePackColor(0.25 * albedo * volumeColor(medium.z), 0.5), medium.w, last);
}
