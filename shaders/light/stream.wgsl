#constants "../../scripts/light/light-layout.ts"
#include "sky.wgsl"
#include "state.wgsl"

var<storage, read> stateLow: array<array<vec4u, 4>>;
var<storage, read> stateHigh: array<array<vec4u, 3>>;
var<storage, read> latticeShape: array<vec4u>;
var<storage, read> latticeBorder: array<vec4u>;

struct StreamNode {
    index: u32,
    strides: vec3i,
    blocked: u32,
    outside: u32,
    seesSky: u32,
    roomSize: f32,

    // The mean of the light that it sent along its blocked links.
    onWalls: vec3f
}

fn streamWord(index: u32, texel: u32, word: u32) -> u32 {
#unroll i 4 if (texel == i) { return stateLow[index][i][word]; }
#unroll i 2 if (texel == 4 + i) { return stateHigh[index][i][word]; }
    return stateHigh[index][2][word];
}

// An open link brings the upstream node's light. Any other brings back what this node sent the opposite way, which
// lies in the same texel, so each link takes one read.
fn streamPull(node: StreamNode, link: u32) -> vec3f {
    if (latticeShare(link) == 0.0 && link != LATTICE_REST) {
        return vec3f(0.0);
    }
    let closed = latticeHas(node.blocked | node.outside, link);
    let upstream = i32(node.index) - dot(vec3i(latticeVelocity(link)), node.strides);
    let slot = stateSlot(link);
    stateLight[link] = volumeColor(streamWord(select(u32(upstream), node.index, closed), slot >> 2u, select(slot & 3u, (slot & 3u) ^ 1u, closed)));
    return select(0.0, latticeWeight(link), latticeHas(node.blocked, link)) * stateLight[link];
}

fn streamIn(index: u32) -> StreamNode {
    let shape = latticeShape[index];
    let strides = vec3i(vec3f(1.0, latticeDimensions.x, latticeDimensions.x * latticeDimensions.y));
    var node = StreamNode(index, strides, shape.x, shape.y, shape.z, latticeRoomSize(shape.w), vec3f(0.0));
    var sent = vec3f(0.0);
#unroll link 27 sent += streamPull(node, link);
    node.onWalls = sent * latticeInverseBlocked(shape.w);
    return node;
}

fn streamCloseLink(node: StreamNode, link: u32, sky: u32, base: vec3f, slopes: mat3x3f, wall: vec3f) {
    let border = select(base + latticeSum(slopes, latticeVelocity(link)), skyRadiance[link].rgb, latticeHas(sky, link));
    stateLight[link] = select(select(stateLight[link], border, latticeHas(node.outside, link)), wall, latticeHas(node.blocked, link));
}

// Fills in the links that are blocked, or come from outside the box.
fn streamClose(node: StreamNode, wall: vec3f) {
    let border = latticeBorder[node.index];
    let base = volumeColor(border.y);
    let first = volumeColor(border.z) - base;
    let second = volumeColor(border.w) - base;
    let level = vec3f(vec3u(border.x >> 30u) == vec3u(0u, 1u, 2u));
    let slopes = mat3x3f((1.0 - level.x) * first, level.x * first + level.z * second, (1.0 - level.z) * second);
#unroll link 27 streamCloseLink(node, link, border.x, base, slopes, wall);
}

// The mean of stateLight over the sphere.
fn streamMean() -> vec3f {
    var mean = vec3f(0.0);
#unroll link 27 mean += latticeShare(link) * stateLight[link];
    return mean;
}
