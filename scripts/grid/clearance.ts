import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

/** What a clearance starts from in a cell that is not occupied, and the most that it can be. */
export const FAR = 255;

const CELLS_PER_CHUNK = 65536;

/**
 * Lowers each cell of a row to one more than the least of the 13 neighbours that a sweep has already passed. Where
 * there is no such neighbour another one stands in, or the cell itself, which changes nothing.
 */
function sweepRow(cells: Uint8Array, [width, height, depth]: readonly number[], row: number, step: number): void {
    const [y, z] = [row % height, Math.floor(row / height)];
    const above = y + step >= 0 && y + step < height ? step * width : 0;
    const below = y - step >= 0 && y - step < height ? -step * width : 0;
    const behind = z - step >= 0 && z - step < depth ? -step * width * height : 0;
    const column = (cell: number): number =>
        Math.min(cells[cell + below], cells[cell + behind + below], cells[cell + behind], cells[cell + behind + above]);

    let cell = width * row + (step > 0 ? 0 : width - 1);
    let passed = FAR;
    let here = column(cell);
    for (let x = 1; x <= width; x++, cell += step) {
        const ahead = x < width ? column(cell + step) : FAR;
        const value = Math.min(cells[cell], Math.min(passed, here, ahead) + 1);
        cells[cell] = value;
        passed = Math.min(here, value);
        here = ahead;
    }
}

/**
 * Turns a lattice of 0 (occupied) and FAR into each cell's Chebyshev distance from the nearest occupied cell: every
 * cell nearer than that is empty. Two sweeps, one from each end, are exact for this metric.
 */
export function* spreadClearance(cells: Uint8Array, dimensions: readonly number[]): SlicedWork {
    const rows = dimensions[1] * dimensions[2];
    for (const step of [1, -1]) {
        const sweep = (from: number, to: number): void => {
            for (let i = from; i < to; i++) {
                sweepRow(cells, dimensions, step > 0 ? i : rows - 1 - i, step);
            }
        };
        yield* inChunks(rows, sweep, Math.ceil(CELLS_PER_CHUNK / dimensions[0]));
    }
}
