#include "cubes.wgsl"

var<storage, read> gainBefore: array<array<vec4u, 2>>;

// The factor by which each face of a coarse node has grown, and in the last word the mean light that it had.
var<storage, read_write> latticeGain: array<array<vec4u, 2>>;

// Past this factor, the light that a node had says little of the light that it gets.
const GAIN_MOST: f32 = 4.0;

fn gainOf(before: mat3x3f, after: mat3x3f) -> vec4u {
    var gains: mat3x3f;
    for (var face = 0; face < 3; face++) {
        gains[face] = clamp((after[face] + 1e-7) / (before[face] + 1e-7), vec3f(1.0 / GAIN_MOST), vec3f(GAIN_MOST));
    }
    return cubePack(gains);
}

fn kernelMain(index: u32) {
    let before = Cube(cubeUnpack(gainBefore[index][0]), cubeUnpack(gainBefore[index][1]));
    let after = cubeAt(index);
    latticeGain[index][0] = gainOf(before.along, after.along);
    latticeGain[index][1] = vec4u(gainOf(before.against, after.against).xyz, bitcast<u32>(dot(cubeMean(before), vec3f(1.0))));
}
