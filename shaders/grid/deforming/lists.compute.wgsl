#constants "../../../scripts/grid/grid-layout.ts"

// The columns are the lattice's dimensions, and how far outside a cell a box still touches it.
var<uniform> deformLattice: mat3x3f;

// For each triangle, the low and the high end of its swept box along each axis, as the halves of a word; and then
// whether it has any area. An end is a cell, above GRID_BOX_BITS that give the step within it.
var<storage, read_write> deformBoxes: array<vec4u>;
var<storage, read_write> deformCounters: array<atomic<u32>>;

// At level k, each block of 2^k cells a side shares the list of its first cell. These are the blocks that a box touches.
struct DeformBlocks {
    first: vec3u,
    last: vec3u
}

fn deformLow(box: vec4u) -> vec3u {
    return box.xyz & vec3u(0xffffu);
}

fn deformHigh(box: vec4u) -> vec3u {
    return box.xyz >> vec3u(16u);
}

fn deformBlocks(box: vec4u, level: u32) -> DeformBlocks {
    return DeformBlocks(deformLow(box) >> vec3u(GRID_BOX_BITS + level), deformHigh(box) >> vec3u(GRID_BOX_BITS + level));
}

// Steps through some blocks, x first. The last is followed by one that is beyond them in z.
fn deformNextBlock(blocks: DeformBlocks, block: vec3u) -> vec3u {
    let nextRow = select(vec2u(block.y + 1u, block.z), vec2u(blocks.first.y, block.z + 1u), block.y == blocks.last.y);
    return select(block + vec3u(1u, 0u, 0u), vec3u(blocks.first.x, nextRow), block.x == blocks.last.x);
}

// The finest level at which the lists fit their buffer.
fn deformLevel() -> u32 {
    return firstTrailingBit(~atomicLoad(&deformCounters[DEFORM_FULL_LEVELS]));
}

// The index of a block's first cell.
fn deformCell(block: vec3u, level: u32) -> u32 {
    let dimensions = vec3u(deformLattice[0]);
    return (block.x + dimensions.x * (block.y + dimensions.y * block.z)) << level;
}

// Where a cell's first counter is: the length of its list, and then its end. The second is its next free place.
fn deformCounter(cell: u32) -> u32 {
    return DEFORM_CELL_COUNTERS + 2u * cell;
}
