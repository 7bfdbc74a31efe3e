#include "../shading/volume-light.wgsl"
#include "sky.wgsl"

// A position and a normal for each probe.
var probePoints: texture_2d<u32>;
var<storage, read_write> probeIrradiance: array<vec4u>;

fn kernelMain(index: u32) {
    let position = bitcast<vec4f>(textureLoad(probePoints, gpuTexel(2u * index), 0)).xyz;
    let normal = bitcast<vec4f>(textureLoad(probePoints, gpuTexel(2u * index + 1u), 0)).xyz;
    let light = volumeLightAt(position, normal, normal);
    let ambient = skyIrradiance(latticeOffset(normal)) / latticeUnit;
    probeIrradiance[index] = bitcast<vec4u>(vec4f(light.irradiance + (1.0 - light.coverage) * ambient, 0.0));
}
