import type { Bounds } from '../geometry/bounds.js';
import type { IndexedTriangles } from '../geometry/mesh-triangles.js';

import { chooseLattice } from './lattice-size.js';
import { greatest, least } from './triangle-rasterizer.js';

const SAMPLES = 1024;

/** Two, and a share of the unfilled ends of lists and of the error of sampling. */
const WORDS_PER_REFERENCE = 2.3;

/** For each axis: a mesh's triangles' summed extents along it, and their summed areas as seen along it. */
function measureTriangles({ positions: p, indices }: IndexedTriangles): { lengths: number[]; areas: number[] } {
    const count = indices.length / 3;
    const samples = Math.min(count, SAMPLES);
    const [lengths, areas] = [
        [0, 0, 0],
        [0, 0, 0]
    ];
    for (let sample = 0; sample < samples; sample++) {
        const first = 3 * Math.floor((sample * count) / samples);
        const [a, b, c] = [3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2]];
        for (let axis = 0; axis < 3; axis++) {
            const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
            const cross = (p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u]);
            const extent =
                greatest(p[a + axis], p[b + axis], p[c + axis]) - least(p[a + axis], p[b + axis], p[c + axis]);
            lengths[axis] += (extent * count) / samples;
            areas[axis] += (Math.abs(cross / 2) * count) / samples;
        }
    }
    return { lengths, areas };
}

/**
 * The most cells, up to `wanted`, with which a mesh's grid is likely to fit in some words. On average a triangle
 * touches one cell, plus its extents in cells, plus the areas of its three shadows in cells.
 */
export function affordableCells(mesh: IndexedTriangles, bounds: Bounds, wanted: number, words: number): number {
    const { lengths, areas } = measureTriangles(mesh);
    for (let cells = wanted; ; cells *= 0.8) {
        const { cellSize: size } = chooseLattice(bounds, cells);
        const references = size.reduce(
            (sum, side, axis) =>
                sum + lengths[axis] / side + areas[axis] / (size[(axis + 1) % 3] * size[(axis + 2) % 3]),
            mesh.indices.length / 3
        );
        if (cells <= 1 || cells + WORDS_PER_REFERENCE * references <= words) {
            return cells;
        }
    }
}
