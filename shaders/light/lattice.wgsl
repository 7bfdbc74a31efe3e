#constants "../../scripts/light/light-layout.ts"
#include "../gpu/texel.wgsl"
#include "../shading/volume-node.wgsl"

// Lengths are in cells. Lattice space has its origin at the first node, and `latticeAxes` takes it to the world.
var<uniform> latticeDimensions: vec3f;
var<uniform> latticeOrigin: vec3f;
var<uniform> latticeAxes: mat3x3f;
var<uniform> latticeCellSize: f32;

// What scales the engine's light to fit the range of volumePackColor.
var<uniform> latticeUnit: f32;

var<private> latticeDiffuses: bool = false;
var<private> latticeHasFog: bool = false;

fn latticeNodeOf(index: u32, dimensions: vec3f) -> vec3f {
    let size = vec2u(dimensions.xy);
    let row = index / size.x;
    let layer = row / size.y;
    return vec3f(vec3u(index - row * size.x, row - layer * size.y, layer));
}

fn latticeNode(index: u32) -> vec3f {
    return latticeNodeOf(index, latticeDimensions);
}

fn latticeIndex(node: vec3f) -> u32 {
    return gpuWhole(node.x + latticeDimensions.x * (node.y + latticeDimensions.y * node.z));
}

fn latticeHolds(node: vec3f) -> bool {
    return all(node >= vec3f(0.0)) & all(node < latticeDimensions);
}

// The links that come to a node from outside the box.
fn latticeOutside(node: vec3f) -> u32 {
    let low = vec3u(node == vec3f(0.0)) * vec3u(0x4924924u, 0x70381c0u, 0x7fc0000u);
    let faces = low | (vec3u(node == latticeDimensions - 1.0) * vec3u(0x1249249u, 0x1c0e07u, 0x1ffu));
    return faces.x | faces.y | faces.z;
}

fn latticeWorld(local: vec3f) -> vec3f {
    return latticeOrigin + latticeAxes * local;
}

// A world offset in lattice space.
fn latticeOffset(world: vec3f) -> vec3f {
    return world * latticeAxes / (latticeCellSize * latticeCellSize);
}

fn latticeHas(links: u32, link: u32) -> bool {
    return (links & (1u << link)) != 0u;
}

// The size of a node's room in eighths of a cell, above 20 bits of one over the weight of its blocked links.
fn latticePackSizes(roomSize: f32, blockedWeight: f32) -> u32 {
    let sizes = vec2u(clamp(vec2f(8.0 * roomSize, 0x1p14 / blockedWeight) + 0.5, vec2f(1.0), vec2f(4095.0, 1048575.0)));
    return (sizes.x << 20u) | sizes.y;
}

fn latticeRoomSize(sizes: u32) -> f32 {
    return f32(i32(sizes >> 20u)) / 8.0;
}

fn latticeInverseBlocked(sizes: u32) -> f32 {
    return 0x1p-14 * f32(i32(sizes & 0xfffffu));
}

// The velocity sets, as arithmetic that a compiler folds away once a loop is unrolled.

fn latticeVelocity(link: u32) -> vec3f {
    return vec3f(f32(link % 3u), f32(link / 3u % 3u), f32(link / 9u)) - 1.0;
}

// `columns * factors`, in a form from which the zeros and ones of a velocity fold away too.
fn latticeSum(columns: mat3x3f, factors: vec3f) -> vec3f {
    return columns[0] * factors.xxx + columns[1] * factors.yyy + columns[2] * factors.zzz;
}

// 0 at rest, 1 for an axis, 2 for an edge and 3 for a corner.
fn latticeKind(link: u32) -> u32 {
    return u32(link % 3u != 1u) + u32(link / 3u % 3u != 1u) + u32(link / 9u != 1u);
}

fn latticeLength(link: u32) -> f32 {
    return vec4f(1.0, 1.0, 1.41421356, 1.73205081)[latticeKind(link)];
}

// Its share of the sphere in D3Q27, or its weight in D3Q19.
fn latticeShare(link: u32) -> f32 {
    let kind = latticeKind(link);
    return select(vec4f(0.0, 1.0 / 21.0, 4.0 / 105.0, 9.0 / 280.0)[kind], vec4f(0.0, 1.0 / 12.0, 1.0 / 24.0, 0.0)[kind], latticeDiffuses);
}

// The energy that a unit of radiance carries along it in a step.
fn latticeWeight(link: u32) -> f32 {
    return latticeShare(link) * select(1.0 / latticeLength(link), 1.0, latticeDiffuses);
}
