#constants "../../scripts/grid/grid-layout.ts"
#include "../gpu/texel.wgsl"
#include "box.wgsl"
#include "query.wgsl"

// See scripts/grid/clearance-cache.ts. The lattice's columns are its corner, its cells per unit and its dimensions.
// Those of a box are its centre and reach.
var clearanceCells: texture_2d<u32>;
var<uniform> clearanceLattice: mat3x3f;
var<uniform> clearanceBeyond: mat3x3f;
var<uniform> clearanceLoose: mat3x3f;

// 0 if both boxes are empty, or 1.
var<uniform> clearanceHasBoxes: u32;

// What is known of a query without tracing it.
struct Surroundings {
    // It can hit nothing.
    open: bool,

    // It can hit nothing that has been at rest for a while.
    clear: bool,

    // Something near it may have changed lately.
    loose: bool
}

fn traceSurroundings(query: TraceQuery) -> Surroundings {
    let worldCentre = query.origin + query.start + 0.5 * query.path;
    let worldReach = 0.5 * abs(query.path) + traceSlack(query);
    let cellsPerUnit = clearanceLattice[1];
    let dimensions = clearanceLattice[2];
    let centre = (worldCentre - clearanceLattice[0]) * cellsPerUnit;
    let reach = worldReach * cellsPerUnit;

    // Outside the lattice, the nearest cell stands in.
    let pastFaces = abs(centre - 0.5 * dimensions) - 0.5 * dimensions;
    let cell = select(select(vec3f(0.0), dimensions - 1.0, centre > vec3f(1.0)), floor(centre), pastFaces < vec3f(0.0));
    let index = gpuWhole(cell.x + dimensions.x * (cell.y + dimensions.y * cell.z));
    let word = textureLoad(clearanceCells, gpuTexel(index), 0).x;
    let cube = vec4f(vec4i(vec4u(word) & vec4u(0xffu, 0xff00u, 0xff0000u, 0x7f000000u))) * vec4f(1.0, 0x1p-8, 0x1p-16, 0x1p-24);
    let cubeCentre = cell + cube.yzw + (0.5 - CLEARANCE_SHIFT);
    let amongEmptyCells = all(abs(centre - cubeCentre) + reach < vec3f(cube.x - 0.5));

    var clear = amongEmptyCells | any(pastFaces > reach);
    var loose = false;

    // A loop of one turn, which unlike a branch is skipped by every driver.
    for (var turn = clearanceHasBoxes; turn != 0u; turn = 0u) {
        clear &= all(pastFaces < -reach) | !boxOverlaps(clearanceBeyond[0], clearanceBeyond[1], worldCentre, worldReach);
        loose = boxOverlaps(clearanceLoose[0], clearanceLoose[1], worldCentre, worldReach);
    }
    return Surroundings(clear & !loose, clear, loose);
}
