#constants "../../../scripts/particles/particle-layout.ts"
#include "thinning.wgsl"

// The first pass of a merge sort: the keys of four particles, in order. The furthest has the least.

var<storage, read_write> sortedKeys: array<vec4u>;
var<storage, read_write> sortedRanks: array<vec4u>;

var<uniform> sortEye: vec3f;
var<uniform> sortForward: vec3f;

fn sortKey(rank: u32) -> u32 {
    let particle = particleByAge(rank);
    let bits = bitcast<u32>(-dot((particleOrigin(particle) - sortEye) + particle.position, sortForward));

    // With its sign turned, and all the rest too if it is negative, a float's bits are in the order of its values.
    let key = bits ^ select(0x80000000u, 0xffffffffu, bits >= 0x80000000u);
    return select(min(key, 0xfffffffdu), 0xfffffffeu, particlePhase(particle) == PARTICLE_DEAD);
}

fn kernelMain(index: u32) {
    let first = 4u * index;
    let ranks = vec4u(thinningRank(first), thinningRank(first + 1u), thinningRank(first + 2u), thinningRank(first + 3u));
    let keys = vec4u(sortKey(ranks.x), sortKey(ranks.y), sortKey(ranks.z), sortKey(ranks.w));

    // Each one's place is the number that come before it. Of two equal keys the older comes first.
    let places = vec4u(keys.xxxx <= keys) * vec4u(0u, 1u, 1u, 1u)
        + vec4u(vec4<bool>(keys.y < keys.x, false, keys.y <= keys.z, keys.y <= keys.w))
        + vec4u(vec4<bool>(keys.z < keys.x, keys.z < keys.y, false, keys.z <= keys.w))
        + vec4u(keys.wwww < keys);
    let toX = vec4u(places.xxxx == vec4u(0u, 1u, 2u, 3u));
    let toY = vec4u(places.yyyy == vec4u(0u, 1u, 2u, 3u));
    let toZ = vec4u(places.zzzz == vec4u(0u, 1u, 2u, 3u));
    let toW = vec4u(places.wwww == vec4u(0u, 1u, 2u, 3u));
    sortedKeys[index] = toX * keys.x + toY * keys.y + toZ * keys.z + toW * keys.w;
    sortedRanks[index] = toX * ranks.x + toY * ranks.y + toZ * ranks.z + toW * ranks.w;
}
