#constants "../../../scripts/grid/grid-layout.ts"
#include "lists.compute.wgsl"

var<storage, read> deformIndices: array<u32>;
var<storage, read> deformVertices: array<vec4f>;
var<storage, read> deformEarlierVertices: array<vec4f>;
var<storage, read_write> deformTriangles: array<vec4f>;

// The columns are the grid's anchor, its cells per unit and its low corner.
var<uniform> deformSpace: mat3x3f;
var<uniform> deformTriangleCount: u32;

// How many references there is room for, beyond the triangles' allowance.
var<uniform> deformSpareReferences: u32;

// Writes a triangle in grid space, and gives its corners and whether it has any area.
fn deformPack(triangle: u32, a: vec4f, b: vec4f, c: vec4f, hasArea: ptr<function, bool>) -> mat3x3f {
    let corners = mat3x3f((a.xyz - deformSpace[0]) * deformSpace[1], (b.xyz - deformSpace[0]) * deformSpace[1], (c.xyz - deformSpace[0]) * deformSpace[1]);
    let area = cross(corners[1] - corners[0], corners[2] - corners[0]);
    let exists = dot(area, area) > 1e-36;
    let normal = select(vec3f(1.0, 0.0, 0.0), normalize(area), exists);
    deformTriangles[GRID_TRIANGLE_TEXELS * triangle] = vec4f(corners[0], normal.x);
    deformTriangles[GRID_TRIANGLE_TEXELS * triangle + 1u] = vec4f(corners[1], normal.y);
    deformTriangles[GRID_TRIANGLE_TEXELS * triangle + 2u] = vec4f(corners[2], normal.z);
    *hasArea |= exists;
    return corners;
}

fn deformQuantize(point: vec3f) -> vec3u {
    let inside = clamp(point, vec3f(0.0), deformLattice[0] - 0.5 / GRID_BOX_STEPS);
    return vec3u(floor(inside) + floor(GRID_BOX_STEPS * inside));
}

// Adds what a box needs at each level, and marks the levels that have no room for it. A mark outlasts any wrapping.
fn deformDemand(box: vec4u) {
    for (var level = 0u; level < GRID_DIMENSION_BITS; level++) {
        let blocks = deformBlocks(box, level);
        let sides = blocks.last - blocks.first + 1u;
        let more = max(sides.x * sides.y * sides.z, DEFORM_ALLOWANCE) - DEFORM_ALLOWANCE;
        if (more == 0u) {
            break;
        }
        if (atomicAdd(&deformCounters[DEFORM_DEMANDS + level], more) + more > deformSpareReferences) {
            atomicOr(&deformCounters[DEFORM_FULL_LEVELS], 1u << level);
        }
    }
}

fn kernelMain(index: u32) {
    let a = deformIndices[3u * index];
    let b = deformIndices[3u * index + 1u];
    let c = deformIndices[3u * index + 2u];
    var hasArea = false;
    let now = deformPack(index, deformVertices[a], deformVertices[b], deformVertices[c], &hasArea);
    let before = deformPack(deformTriangleCount + index, deformEarlierVertices[a], deformEarlierVertices[b], deformEarlierVertices[c], &hasArea);

    let low = min(min(min(now[0], now[1]), min(now[2], before[0])), min(before[1], before[2])) - deformSpace[2] - deformLattice[1];
    let high = max(max(max(now[0], now[1]), max(now[2], before[0])), max(before[1], before[2])) - deformSpace[2] + deformLattice[1];
    let box = vec4u(deformQuantize(low) | (deformQuantize(high) << vec3u(16u)), u32(hasArea));
    deformBoxes[index] = box;
    if (hasArea) {
        deformDemand(box);
    }
}
