import type { Bounds } from '../geometry/bounds.js';

import { GRID_MAX_DIMENSION } from './grid-layout.js';

/** A flat box still needs a thickness, as a share of its longest side. */
const LEAST_THICKNESS = 2 ** -10;

export interface LatticeSize {
    readonly dimensions: number[];
    readonly cellSize: number[];
}

export function cellCount(dimensions: readonly number[]): number {
    return dimensions[0] * dimensions[1] * dimensions[2];
}

/** Divides a box exactly into at most `maxCells` cells that are as near to cubes as its shape allows. */
export function chooseLattice(bounds: Bounds, maxCells: number): LatticeSize {
    const longest = bounds.longestExtent;
    const extents = [0, 1, 2].map((axis) => Math.max(bounds.extent(axis), LEAST_THICKNESS * longest));
    const divide = (along: number): number[] =>
        extents.map((extent) => Math.max(Math.round((along * extent) / longest), 1));

    let along = 1;
    for (let step = (GRID_MAX_DIMENSION + 1) / 2; step >= 1; step /= 2) {
        if (along + step <= GRID_MAX_DIMENSION && cellCount(divide(along + step)) <= maxCells) {
            along += step;
        }
    }
    const dimensions = divide(along);
    return { dimensions, cellSize: extents.map((extent, axis) => extent / dimensions[axis]) };
}
