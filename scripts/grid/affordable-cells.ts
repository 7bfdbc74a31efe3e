import type { Bounds } from '../geometry/bounds.js';
import type { IndexedTriangles } from '../geometry/mesh-triangles.js';

import { chooseLattice } from './lattice-size.js';
import { greatest, least } from './triangle-rasterizer.js';

const SAMPLES = 1024;

/** Two, and a share of the unfilled ends of lists and of the error of sampling. */
const WORDS_PER_REFERENCE = 2.3;

/** How far a mesh's triangles reach along an axis, on average. */
function meanExtent({ positions, indices }: IndexedTriangles, axis: number): number {
    const count = indices.length / 3;
    const samples = Math.min(count, SAMPLES);
    let sum = 0;
    for (let sample = 0; sample < samples; sample++) {
        const first = 3 * Math.floor((sample * count) / samples);
        const a = positions[3 * indices[first] + axis];
        const b = positions[3 * indices[first + 1] + axis];
        const c = positions[3 * indices[first + 2] + axis];
        sum += greatest(a, b, c) - least(a, b, c);
    }
    return sum / samples;
}

/**
 * The most cells, up to `wanted`, with which a mesh's grid may fit in some words. On average a sliver touches one cell,
 * and one more for each cell that it reaches along each axis. A broad triangle touches more still.
 */
export function affordableCells(mesh: IndexedTriangles, bounds: Bounds, wanted: number, words: number): number {
    const extents = [0, 1, 2].map((axis) => meanExtent(mesh, axis));
    for (let cells = wanted; ; cells *= 0.8) {
        const touched = chooseLattice(bounds, cells).cellSize.reduce(
            (sum, size, axis) => sum + extents[axis] / size,
            1
        );
        if (cells <= 1 || cells + (WORDS_PER_REFERENCE * touched * mesh.indices.length) / 3 <= words) {
            return cells;
        }
    }
}
