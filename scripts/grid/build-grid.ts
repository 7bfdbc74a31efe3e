import { Bounds } from '../geometry/bounds.js';
import type { IndexedTriangles } from '../geometry/mesh-triangles.js';
import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { affordableCells } from './affordable-cells.js';
import { CellBuilder } from './cell-builder.js';
import { chooseFrame, packCorners, packNormal, toGridSpace } from './grid-frame.js';
import { GRID_KIND_BITS } from './grid-layout.js';
import { TRIANGLE_FLOATS } from './mesh-grid.js';
import type { GridFrame, MeshGrid } from './mesh-grid.js';
import { spatialOrder } from './spatial-order.js';

// Most meshes then need only the top lattice, which takes one pass to build and one read to walk.
const TOP_CELLS_PER_TRIANGLE = 2.5;
const MAX_TOP_CELLS = 2 ** 21;
const LEAF_CELLS_PER_TRIANGLE = 0.8;

/** A cell with more triangles than this is split: a top cell, or a leaf under a detailed model on a vast floor. */
const CROWDED_CELL = 40;

const MAX_BYTES_PER_TRIANGLE = 150;
const MAX_PAYLOAD = 2 ** (32 - GRID_KIND_BITS) - 1;

function* measure({ positions, indices }: IndexedTriangles): SlicedWork<Bounds> {
    const bounds = new Bounds();
    const seen = new Uint8Array(positions.length / 3);
    yield* inChunks(indices.length, (from, to) => {
        for (let i = from; i < to; i++) {
            const vertex = indices[i];
            if (!seen[vertex]) {
                seen[vertex] = 1;
                bounds.addPoint(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
            }
        }
    });
    return bounds;
}

/** A triangle without area is left out. */
function* packTriangles(
    { positions, indices }: IndexedTriangles,
    order: Uint32Array,
    frame: GridFrame
): SlicedWork<Pick<MeshGrid, 'triangles' | 'sources'>> {
    const packed = new Float32Array(TRIANGLE_FLOATS * order.length);
    const sources = new Uint32Array(order.length);
    const vertices = new Float32Array(positions.length);
    yield* inChunks(positions.length / 3, (from, to) => toGridSpace(vertices, positions, frame, from, to));

    let count = 0;
    yield* inChunks(order.length, (from, to) => {
        let kept = count;
        for (let i = from; i < to; i++) {
            packCorners(packed, TRIANGLE_FLOATS * kept, vertices, indices, order[i]);
            if (packNormal(packed, TRIANGLE_FLOATS * kept)) {
                sources[kept++] = order[i];
            }
        }
        count = kept;
    });
    return { triangles: packed.subarray(0, TRIANGLE_FLOATS * count), sources: sources.subarray(0, count) };
}

/** Builds the grid of a mesh, or gives null if it has no area. */
export function* buildGrid(mesh: IndexedTriangles): SlicedWork<MeshGrid | null> {
    const bounds = yield* measure(mesh);
    if (!(bounds.longestExtent > 0)) {
        return null;
    }
    const order = yield* spatialOrder(mesh, bounds);
    const maxWords = Math.min((MAX_BYTES_PER_TRIANGLE / 4 - TRIANGLE_FLOATS) * order.length, 4 * MAX_PAYLOAD);

    // Long, thin triangles cross so many cells that the grid must be coarser to fit. A single cell always does.
    const wanted = Math.min(TOP_CELLS_PER_TRIANGLE * order.length, MAX_TOP_CELLS);
    const afforded = affordableCells(mesh, bounds, wanted, maxWords) / wanted;

    // A top lattice that takes most of the memory leaves little for finer ones.
    const longestList = CROWDED_CELL / afforded ** 2;
    for (let share = afforded; ; share /= 4) {
        const frame = chooseFrame(bounds, share * wanted);
        const { triangles, sources } = yield* packTriangles(mesh, order, frame);
        if (triangles.length === 0) {
            return null;
        }
        const builder = new CellBuilder(triangles, frame, longestList, share * LEAF_CELLS_PER_TRIANGLE, maxWords);
        if (yield* builder.build()) {
            return { frame, triangles, sources, cells: builder.cells.view(), references: builder.references.view() };
        }
    }
}
