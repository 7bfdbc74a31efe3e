#include "lattice.wgsl"

// Irradiance on the three faces that look along the axes, and on the three that look against them.
struct Cube {
    along: mat3x3f,
    against: mat3x3f
}

fn cubePack(faces: mat3x3f) -> vec4u {
    return vec4u(volumePackColor(faces[0], 0.5), volumePackColor(faces[1], 0.5), volumePackColor(faces[2], 0.5), 0u);
}

fn cubeUnpack(words: vec4u) -> mat3x3f {
    return mat3x3f(volumeColor(words.x), volumeColor(words.y), volumeColor(words.z));
}
