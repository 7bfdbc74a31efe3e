#constants "../../../scripts/grid/grid-layout.ts"
#include "lists.compute.wgsl"

var<storage, read_write> deformCells: array<u32>;
var<storage, read_write> deformReferences: array<u32>;

// The part of a box that is in a cell. A shared list serves many cells, so its boxes fill them.
fn deformPackBox(box: vec4u, block: vec3u, level: u32) -> u32 {
    let corner = vec3i(block << vec3u(GRID_BOX_BITS));
    let low = select(vec3i(0), max(vec3i(deformLow(box)) - corner, vec3i(0)), level == 0u);
    let high = select(vec3i(GRID_BOX_STEPS), min(vec3i(deformHigh(box)) + 1 - corner, vec3i(GRID_BOX_STEPS)), level == 0u);
    let fields = vec3u(low) | (vec3u(high) << vec3u(3u * GRID_BOX_BITS));
    return fields.x | (fields.y << GRID_BOX_BITS) | (fields.z << (2u * GRID_BOX_BITS));
}

fn deformList(triangle: u32, packedBox: u32, cell: u32) {
    let place = atomicAdd(&deformCounters[deformCounter(cell) + 1u], 1u);
    let more = ((place & 3u) == 3u) && (place + 1u < atomicLoad(&deformCounters[deformCounter(cell)]));
    let at = 4u * GRID_GROUP_TEXELS * (place >> 2u) + (place & 3u);
    deformReferences[at] = packedBox | select(0u, u32(GRID_MORE_GROUPS), more);
    deformReferences[at + 4u] = triangle;
}

// Gives a cell the list of its block.
fn deformShare(cell: u32, level: u32) {
    let dimensions = vec3u(deformLattice[0]);
    let place = vec3u(cell % dimensions.x, (cell / dimensions.x) % dimensions.y, cell / (dimensions.x * dimensions.y));
    let first = deformCell(place >> vec3u(level), level);
    if (first != cell) {
        deformCells[cell] = deformCells[first];
    }
}

// There are no more cells than triangles, so each thread also sees to one cell.
fn kernelMain(index: u32) {
    let box = deformBoxes[index];
    let level = deformLevel();
    let blocks = deformBlocks(box, level);
    for (var block = blocks.first; (block.z <= blocks.last.z) & (box.w != 0u); block = deformNextBlock(blocks, block)) {
        deformList(index, deformPackBox(box, block, level), deformCell(block, level));
    }
    if ((level > 0u) & (f32(index) < deformLattice[0].x * deformLattice[0].y * deformLattice[0].z)) {
        deformShare(index, level);
    }
}
