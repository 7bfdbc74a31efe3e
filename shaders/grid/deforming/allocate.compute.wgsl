#constants "../../../scripts/grid/grid-layout.ts"
#include "lists.compute.wgsl"

var<storage, read_write> deformCells: array<u32>;
var<storage, read_write> deformReferences: array<vec4u>;

// Gives a cell room for its list. Lists need not be in order, so one atomic sum does the work of a scan.
fn kernelMain(cell: u32) {
    let groups = (atomicLoad(&deformCounters[deformCounter(cell)]) + 3u) >> 2u;
    var word: u32 = (1u << GRID_KIND_BITS) | GRID_CELL_EMPTY;
    if (groups > 0u) {
        let first = atomicAdd(&deformCounters[DEFORM_GROUPS], groups);
        word = (first << GRID_KIND_BITS) | GRID_CELL_LIST;
        atomicAdd(&deformCounters[deformCounter(cell)], 4u * first);
        atomicStore(&deformCounters[deformCounter(cell) + 1u], 4u * first);

        // The last group may not be filled.
        let lastTexel = GRID_GROUP_TEXELS * (first + groups - 1u);
        deformReferences[lastTexel] = vec4u(GRID_EMPTY_BOX);
        deformReferences[lastTexel + 1u] = vec4u(0u);
    }
    deformCells[cell] = word;
}
