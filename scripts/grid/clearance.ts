import type { SlicedWork } from '../geometry/sliced-work.js';

/** What a clearance starts from in a cell that is not occupied, and the most that it can be. */
export const FAR = 255;

/** Lowers a row to one more than the least of the three cells beside each of its cells in another row. */
function relaxRow(cells: Uint8Array, row: number, beside: number, width: number): void {
    let left = FAR;
    let middle = cells[beside];
    for (let x = 0; x < width; x++) {
        const right = x + 1 < width ? cells[beside + x + 1] : FAR;
        cells[row + x] = Math.min(cells[row + x], Math.min(left, middle, right) + 1);
        left = middle;
        middle = right;
    }
}

/**
 * Turns a lattice of 0 (occupied) and FAR into each cell's Chebyshev distance from the nearest occupied cell: every
 * cell nearer than that is empty. Two sweeps, one from each end, are exact for this metric.
 */
export function* spreadClearance(cells: Uint8Array, [width, height, depth]: readonly number[]): SlicedWork {
    for (const step of [1, -1]) {
        const order = (i: number, length: number): number => (step > 0 ? i : length - 1 - i);
        for (let layer = 0; layer < depth; layer++) {
            const z = order(layer, depth);
            for (let line = 0; line < height; line++) {
                const y = order(line, height);
                const row = width * (y + height * z);
                if (line > 0) {
                    relaxRow(cells, row, row - step * width, width);
                }
                for (let near = Math.max(y - 1, 0); layer > 0 && near <= Math.min(y + 1, height - 1); near++) {
                    relaxRow(cells, row, width * (near + height * (z - step)), width);
                }
                for (let i = 1, cell = row + order(1, width); i < width; i++, cell += step) {
                    cells[cell] = Math.min(cells[cell], cells[cell - step] + 1);
                }
            }
            yield;
        }
    }
}
