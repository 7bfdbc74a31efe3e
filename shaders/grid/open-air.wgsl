#include "../gpu/texel.wgsl"
#include "box.wgsl"
#include "query.wgsl"

// See scripts/grid/clearance-cache.ts. The lattice's columns are its corner, its cells per unit and its dimensions.
var clearanceCells: texture_2d<u32>;
var<uniform> clearanceLattice: mat3x3f;
var<uniform> clearanceBeyond: mat3x3f;
var<uniform> clearanceLoose: mat3x3f;

// True only if the query can hit nothing. False says nothing.
fn traceIsInOpenAir(query: TraceQuery) -> bool {
    let worldCentre = query.origin + query.start + 0.5 * query.path;
    let worldReach = 0.5 * abs(query.path) + traceSlack(query);
    let centre = (worldCentre - clearanceLattice[0]) * clearanceLattice[1];
    let reach = worldReach * clearanceLattice[1];
    let dimensions = clearanceLattice[2];

    let cell = clamp(floor(centre), vec3f(0.0), dimensions - 1.0);
    let index = gpuWhole(cell.x + dimensions.x * (cell.y + dimensions.y * cell.z));
    let clearance = f32(i32(textureLoad(clearanceCells, gpuTexel(index), 0).x));
    let amongEmptyCells = all(abs(centre - cell - 0.5) + reach < vec3f(clearance - 0.5));

    let pastFaces = abs(centre - 0.5 * dimensions) - 0.5 * dimensions;
    let clearInside = amongEmptyCells | any(pastFaces > reach);
    let clearOutside = all(pastFaces < -reach) | !boxOverlaps(clearanceBeyond, worldCentre, worldReach);
    return clearInside & clearOutside & !boxOverlaps(clearanceLoose, worldCentre, worldReach);
}
