#constants "../../scripts/grid/grid-layout.ts"
#include "../gpu/texel.wgsl"
#include "box.wgsl"

var gridCells: texture_2d<u32>;

// A line through one grid, in top cells from the grid's low corner.
struct GridWalk {
    start: vec3f,
    path: vec3f,
    reciprocal: vec3f,
    dimensions: vec3f,
    firstCell: u32,

    // Signed as the path is: see GRID_OVERSTEP.
    overstep: vec3f,

    // How near the line a triangle may matter.
    padding: vec3f
}

// A stretch of a walk: one occupied cell, or as much empty space as is known.
struct GridStretch {
    occupied: bool,
    firstGroup: u32,
    exit: f32,

    // The cell at which it begins.
    corner: vec3f,
    size: f32
}

fn gridClamp(cells: vec3f, most: vec3f) -> vec3f {
    return select(select(cells, most, cells > most), vec3f(0.0), cells < vec3f(0.0));
}

// The stretch that begins at `fraction`. Each is found from the position alone, so a walk has no other state, and
// jumping empty space or changing level costs no more than stepping to a neighbour.
fn gridStretchAt(walk: GridWalk, fraction: f32) -> GridStretch {
    let position = walk.start + fraction * walk.path;

    // Descend to the finest lattice at this position. Outside the grid, the nearest cell stands in.
    var corner = vec3f(0.0);
    var size = 1.0;
    var dimensions = walk.dimensions;
    var cell: vec3f;
    var kind: u32;
    var payload = 0u;
    for (var descends = true; descends;) {
        cell = gridClamp(floor((position - corner) / size), dimensions - 1.0);
        let index = gpuWhole(cell.x + dimensions.x * (cell.y + dimensions.y * cell.z));
        let word = textureLoad(gridCells, gpuTexel(walk.firstCell + payload + index), 0).x;
        kind = word & GRID_KIND_MASK;
        payload = word >> GRID_KIND_BITS;
        descends = kind > GRID_CELL_LIST;
        if (descends) {
            corner += cell * size;
            dimensions = vec3f(f32(i32(kind)));
            size /= dimensions.x;
        }
    }

    // The faces ahead of the cell, or of the empty block round it.
    let occupied = kind == GRID_CELL_LIST;
    let reach = select(f32(i32(payload)), 1.0, occupied);
    let faces = select(cell + 1.0 - reach, cell + reach, walk.reciprocal > vec3f(0.0));
    let ahead = corner + gridClamp(faces, dimensions) * size + walk.overstep;

    // A face that is already behind is the grid's own. Ignoring it also means that every walk ends.
    let crossings = (ahead - walk.start) * walk.reciprocal;
    let exits = select(vec3f(2.0), crossings, crossings > vec3f(fraction));
    return GridStretch(occupied, payload, boxLeast(exits), corner + cell * size, size);
}
