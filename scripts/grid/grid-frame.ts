import type { Bounds } from '../geometry/bounds.js';

import { GRID_BINNING_MARGIN, GRID_OVERSTEP } from './grid-layout.js';
import { chooseLattice } from './lattice-size.js';
import type { GridFrame } from './mesh-grid.js';

export function chooseFrame(bounds: Bounds, topCells: number): GridFrame {
    const { dimensions, cellSize } = chooseLattice(bounds, topCells);
    // The point of the box nearest the mesh's origin: measuring from it makes no coordinate larger, or less exact.
    const anchor = bounds.min.map((low, axis) => Math.min(Math.max(0, low), bounds.max[axis]));
    const corner = bounds.min.map((low, axis) => Math.fround((low - anchor[axis]) / cellSize[axis]));
    const extent = cellSize.map((size, axis) => bounds.extent(axis) / size);
    return { anchor, cellSize, corner, dimensions, extent };
}

/** How far outside a cell a triangle still counts as touching it, in cells of a lattice this much finer than the top. */
export function binningMargin({ dimensions }: GridFrame, cellsPerUnit = 1): number[] {
    return dimensions.map((dimension) => GRID_BINNING_MARGIN + 2 * GRID_OVERSTEP * dimension * cellsPerUnit);
}

/** Moves a range of vertices from mesh space to grid space. */
export function toGridSpace(
    out: Float32Array,
    positions: Float32Array,
    { anchor, cellSize }: GridFrame,
    from: number,
    to: number
): void {
    for (let axis = 0; axis < 3; axis++) {
        const [origin, scale] = [anchor[axis], 1 / cellSize[axis]];
        for (let i = 3 * from + axis; i < 3 * to; i += 3) {
            out[i] = (positions[i] - origin) * scale;
        }
    }
}

/** Writes a triangle's corners from the float `at` on. Edges are not stored, so that neighbours share bits. */
export function packCorners(
    p: Float32Array,
    at: number,
    vertices: Float32Array,
    indices: Uint32Array,
    triangle: number
): void {
    for (let corner = 0; corner < 3; corner++) {
        const vertex = 3 * indices[3 * triangle + corner];
        p[at + 4 * corner] = vertices[vertex];
        p[at + 4 * corner + 1] = vertices[vertex + 1];
        p[at + 4 * corner + 2] = vertices[vertex + 2];
    }
}

/** Adds its normal, and says whether it has any area. In float32, a sliver's would be mostly rounding error. */
export function packNormal(p: Float32Array, at: number): boolean {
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
    const hasArea = scale < Infinity;
    p[at + 3] = hasArea ? x * scale : 1;
    p[at + 7] = hasArea ? y * scale : 0;
    p[at + 11] = hasArea ? z * scale : 0;
    return hasArea;
}
