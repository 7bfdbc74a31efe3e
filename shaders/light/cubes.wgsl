#include "cube.wgsl"

var<storage, read> cubesIn: array<array<vec4u, 2>>;

fn cubeAt(index: u32) -> Cube {
    return Cube(cubeUnpack(cubesIn[index][0]), cubeUnpack(cubesIn[index][1]));
}

fn cubeMean(cube: Cube) -> vec3f {
    return (cube.along + cube.against) * vec3f(1.0 / 6.0);
}
