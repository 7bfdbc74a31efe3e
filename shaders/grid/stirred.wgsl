#constants "../../scripts/grid/grid-layout.ts"
#include "../gpu/texel.wgsl"
#include "query.wgsl"

// See scripts/grid/stirred-cells.ts. The lattice's columns are its corner and its cells per unit.
var stirredCells: texture_2d<u32>;
var<uniform> stirredLattice: mat3x3f;

// Whether a query may come near a body that is moving, or has been lately.
fn traceIsStirred(query: TraceQuery) -> bool {
    let centre = (query.origin + query.start + 0.5 * query.path - stirredLattice[0]) * stirredLattice[1];
    let reach = (0.5 * abs(query.path) + traceSlack(query)) * stirredLattice[1];
    let overlaps = all(abs(centre - 0.5 * STIRRED_SIDE) <= reach + 0.5 * STIRRED_SIDE);

    // A row is marked if a body comes within one cell of it. Along the row, the bits give any reach.
    let cells = clamp(floor(vec4f(centre.x - reach.x, centre.x + reach.x, centre.yz)), vec4f(0.0), vec4f(STIRRED_SIDE - 1));
    let row = textureLoad(stirredCells, gpuTexel(gpuWhole(cells.z + STIRRED_SIDE * cells.w)), 0).x;
    let wanted = (0xffffffffu << gpuWhole(cells.x)) & (0xffffffffu >> gpuWhole(STIRRED_SIDE - 1 - cells.y));
    return overlaps & (((row & wanted) != 0u) | any(reach.yz > vec2f(1.0)));
}
