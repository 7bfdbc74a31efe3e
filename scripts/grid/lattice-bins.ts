import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { cellCount } from './lattice-size.js';
import { TRIANGLE_FLOATS } from './mesh-grid.js';
import { TriangleRasterizer } from './triangle-rasterizer.js';
import { WordList } from './word-list.js';

/** Pairs found between two yields. */
const PAIRS_PER_CHUNK = 16384;

/** A block of equal cells in grid space. */
export interface Lattice {
    readonly corner: readonly number[];
    readonly dimensions: readonly number[];
    readonly cellsPerUnit: number;

    /** How far outside a cell a triangle still counts as touching it, in cells. */
    readonly margin: readonly number[];
}

/** Sorts triangles into the cells of one lattice after another, in the same memory. */
export class LatticeBins {
    private readonly rasterizer = new TriangleRasterizer();

    /** A cell, a triangle and its box in that cell, for each pair. */
    private readonly pairs: WordList;
    private readonly sorted = new WordList();
    private readonly sortedBoxes = new WordList();
    private readonly offsets = new WordList();

    constructor(
        private readonly triangles: Float32Array,
        expectedPairs: number
    ) {
        this.pairs = new WordList(3 * expectedPairs);
    }

    /** The triangles of every cell, cell after cell. */
    get members(): Uint32Array {
        return this.sorted.words;
    }

    /** The box of each member. */
    get boxes(): Uint32Array {
        return this.sortedBoxes.words;
    }

    /** Where each cell's members start, and after the last cell, where they end. */
    get starts(): Uint32Array {
        return this.offsets.words;
    }

    /** Gives up, and returns false, on finding more than `maxMembers`. */
    *fill(candidates: Uint32Array, lattice: Lattice, maxMembers: number): SlicedWork<boolean> {
        const { pairs, sorted, sortedBoxes, offsets, rasterizer } = this;
        const cells = cellCount(lattice.dimensions);
        rasterizer.setDimensions(lattice.dimensions);
        rasterizer.margin.set(lattice.margin);
        pairs.length = sorted.length = sortedBoxes.length = offsets.length = 0;
        offsets.extend(cells + 2);
        const counters = offsets.words.fill(0, 0, cells + 2);

        for (let next = 0; next < candidates.length;) {
            next = this.findPairs(candidates, next, lattice);
            if (pairs.length / 3 > maxMembers) {
                return false;
            }
            yield;
        }

        // Counts sit two places on, so that summing them and then placing the members leaves each start in its place.
        for (let i = 2; i < cells + 2; i++) {
            counters[i] += counters[i - 1];
        }
        sorted.extend(pairs.length / 3);
        sortedBoxes.extend(sorted.length);
        yield* inChunks(sorted.length, (from, to) => this.placePairs(from, to), 8 * PAIRS_PER_CHUNK);
        return true;
    }

    private findPairs(candidates: Uint32Array, next: number, { corner, cellsPerUnit }: Lattice): number {
        const { triangles, pairs, rasterizer } = this;
        const { corners, found } = rasterizer;
        const counters = this.offsets.words;
        const [x, y, z] = corner;
        const enough = pairs.length + 3 * PAIRS_PER_CHUNK;
        for (; next < candidates.length && pairs.length < enough; next++) {
            const triangle = candidates[next];
            for (let i = 0, at = TRIANGLE_FLOATS * triangle; i < 9; i += 3, at += 4) {
                corners[i] = (triangles[at] - x) * cellsPerUnit;
                corners[i + 1] = (triangles[at + 1] - y) * cellsPerUnit;
                corners[i + 2] = (triangles[at + 2] - z) * cellsPerUnit;
            }
            const count = rasterizer.rasterize();
            const first = pairs.extend(3 * count);
            const { words } = pairs;
            for (let i = 0; i < count; i++) {
                const cell = found[2 * i];
                words[first + 3 * i] = cell;
                words[first + 3 * i + 1] = triangle;
                words[first + 3 * i + 2] = found[2 * i + 1];
                counters[cell + 2]++;
            }
        }
        return next;
    }

    private placePairs(from: number, to: number): void {
        const pairs = this.pairs.words;
        const { members, boxes, starts } = this;
        for (let i = from; i < to; i++) {
            const place = starts[pairs[3 * i] + 1]++;
            members[place] = pairs[3 * i + 1];
            boxes[place] = pairs[3 * i + 2];
        }
    }
}
