#constants "../../scripts/light/light-layout.ts"
#include "cubes.wgsl"
#include "hits.wgsl"

var<storage, read> latticeShape: array<vec4u>;
var<storage, read_write> cubesOut: array<array<vec4u, 2>>;

// Whether to write nodes as the atlas holds them: see scripts/shading/shading-layout.ts.
var<uniform> smoothForAtlas: u32;

// The mean of a node and its neighbours, along the axes that are open both ways.
fn smoothCube(index: u32) -> Cube {
    let closed = latticeShape[index].x | latticeShape[index].y;
    let strides = vec3u(vec3f(1.0, latticeDimensions.x, latticeDimensions.x * latticeDimensions.y));
    var sum = cubeAt(index);
    var count = 1.0;
    var linkStride = 1u;
    for (var axis = 0; axis < 3; axis++) {
        if (!latticeDiffuses && !latticeHas(closed, LATTICE_REST - linkStride) && !latticeHas(closed, LATTICE_REST + linkStride)) {
            let before = cubeAt(index - strides[axis]);
            let after = cubeAt(index + strides[axis]);
            sum = Cube(sum.along + before.along + after.along, sum.against + before.against + after.against);
            count += 2.0;
        }
        linkStride *= 3u;
    }
    return Cube(sum.along * (1.0 / count), sum.against * (1.0 / count));
}

fn smoothBytes(face: vec3f, largest: f32) -> vec3u {
    return vec3u(min(255.0 * sqrt(face / largest) + 0.5, vec3f(255.0)));
}

fn smoothWord(bytes: vec3u, last: u32) -> u32 {
    return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (last << 24u);
}

fn kernelMain(index: u32) {
    let cube = smoothCube(index);
    if (smoothForAtlas == 0u) {
        cubesOut[index][0] = cubePack(cube.along);
        cubesOut[index][1] = cubePack(cube.against);
        return;
    }
    let brightest = max(max(max(cube.along[0], cube.along[1]), max(cube.along[2], cube.against[0])), max(cube.against[1], cube.against[2]));
    let scale = (bitcast<u32>(max(max(brightest.r, brightest.g), max(brightest.b, 1e-20)) / 65025.0) + 0x4000u) >> 15u;
    let largest = 65025.0 * bitcast<f32>(scale << 15u);
    let x = smoothBytes(cube.along[0], largest) | (smoothBytes(cube.against[0], largest) << vec3u(8u));
    let y = smoothBytes(cube.along[1], largest) | (smoothBytes(cube.against[1], largest) << vec3u(8u));
    cubesOut[index][0] = vec4u(x | (y << vec3u(16u)), smoothWord(smoothBytes(cube.along[2], largest), scale >> 8u));
    cubesOut[index][1] = vec4u(smoothWord(smoothBytes(cube.against[2], largest), scale & 255u), hitsAt(index).yzw);
}
