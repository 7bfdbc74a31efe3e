import { Bounds } from '../geometry/bounds.js';
import type { IndexedTriangles } from '../geometry/mesh-triangles.js';
import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { CellBuilder } from './cell-builder.js';
import { GRID_KIND_BITS } from './grid-layout.js';
import { chooseLattice } from './lattice-size.js';
import { TRIANGLE_FLOATS } from './mesh-grid.js';
import type { GridFrame, MeshGrid } from './mesh-grid.js';
import { spatialOrder } from './spatial-order.js';

// Most meshes then need only the top lattice, which takes one pass to build and one read to walk.
const TOP_CELLS_PER_TRIANGLE = 2.5;
const MAX_TOP_CELLS = 2 ** 21;
const LEAF_CELLS_PER_TRIANGLE = 0.8;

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

function chooseFrame(bounds: Bounds, topCells: number): GridFrame {
    const { dimensions, cellSize } = chooseLattice(bounds, topCells);
    // The point of the box nearest the mesh's origin: measuring from it makes no coordinate larger, or less exact.
    const anchor = bounds.min.map((low, axis) => Math.min(Math.max(0, low), bounds.max[axis]));
    const corner = bounds.min.map((low, axis) => Math.fround((low - anchor[axis]) / cellSize[axis]));
    const extent = cellSize.map((size, axis) => bounds.extent(axis) / size);
    return { anchor, cellSize, corner, dimensions, extent };
}

/** Corners are stored, not edges, so that neighbours share bits. A triangle without area is left out. */
function* packTriangles(
    { positions, indices }: IndexedTriangles,
    order: Uint32Array,
    frame: GridFrame
): SlicedWork<Pick<MeshGrid, 'triangles' | 'sources'>> {
    const packed = new Float32Array(TRIANGLE_FLOATS * order.length);
    const sources = new Uint32Array(order.length);
    const vertices = new Float32Array(positions.length);
    yield* inChunks(positions.length / 3, (from, to) => {
        for (let axis = 0; axis < 3; axis++) {
            const [anchor, scale] = [frame.anchor[axis], 1 / frame.cellSize[axis]];
            for (let i = 3 * from + axis; i < 3 * to; i += 3) {
                vertices[i] = (positions[i] - anchor) * scale;
            }
        }
    });

    let length = 0;
    yield* inChunks(order.length, (from, to) => {
        let at = length;
        for (let i = from; i < to; i++) {
            for (let corner = 0; corner < 3; corner++) {
                const vertex = 3 * indices[3 * order[i] + corner];
                packed[at + 4 * corner] = vertices[vertex];
                packed[at + 4 * corner + 1] = vertices[vertex + 1];
                packed[at + 4 * corner + 2] = vertices[vertex + 2];
            }
            if (storeNormal(packed, at)) {
                sources[at / TRIANGLE_FLOATS] = order[i];
                at += TRIANGLE_FLOATS;
            }
        }
        length = at;
    });
    return { triangles: packed.subarray(0, length), sources: sources.subarray(0, length / TRIANGLE_FLOATS) };
}

// In float32, as a shader would find it, a sliver's normal is mostly rounding error.
function storeNormal(p: Float32Array, at: number): boolean {
    const ux = p[at + 4] - p[at];
    const uy = p[at + 5] - p[at + 1];
    const uz = p[at + 6] - p[at + 2];
    const vx = p[at + 8] - p[at];
    const vy = p[at + 9] - p[at + 1];
    const vz = p[at + 10] - p[at + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    p[at + 3] = x * scale;
    p[at + 7] = y * scale;
    p[at + 11] = z * scale;
    return scale < Infinity;
}

/**
 * Builds the grid of a mesh, or gives null if it has no area.
 *
 * @param density - Scales the number of cells, which changes speed and memory but no result.
 */
export function* buildGrid(mesh: IndexedTriangles, density = 1): SlicedWork<MeshGrid | null> {
    const bounds = yield* measure(mesh);
    if (!(bounds.longestExtent > 0)) {
        return null;
    }
    const order = yield* spatialOrder(mesh, bounds);
    const maxWords = Math.min((MAX_BYTES_PER_TRIANGLE / 4 - TRIANGLE_FLOATS) * order.length, 4 * MAX_PAYLOAD);

    // Long, thin triangles cross so many cells that the grid must be coarser to fit. A single cell always does.
    for (; ; density /= 4) {
        const frame = chooseFrame(bounds, density * Math.min(TOP_CELLS_PER_TRIANGLE * order.length, MAX_TOP_CELLS));
        const { triangles, sources } = yield* packTriangles(mesh, order, frame);
        if (triangles.length === 0) {
            return null;
        }
        const builder = new CellBuilder(triangles, frame, density * LEAF_CELLS_PER_TRIANGLE, maxWords);
        if (yield* builder.build()) {
            return { frame, triangles, sources, cells: builder.cells.view(), references: builder.references.view() };
        }
    }
}
