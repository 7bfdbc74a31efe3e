import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { cellCount } from './lattice-size.js';
import { TRIANGLE_FLOATS } from './mesh-grid.js';
import { writeReference } from './reference-lists.js';
import { TriangleRasterizer } from './triangle-rasterizer.js';
import { WordList } from './word-list.js';

/** Pairs found between two yields. */
const PAIRS_PER_CHUNK = 16384;

/** Added to a cell's place if its triangles go to `members`, and not to the references. */
export const AMONG_MEMBERS = 2 ** 30;

/** A block of equal cells in grid space. */
export interface Lattice {
    readonly corner: readonly number[];
    readonly dimensions: readonly number[];
    readonly cellsPerUnit: number;

    /** How far outside a cell a triangle still counts as touching it, in cells. */
    readonly margin: readonly number[];
}

export function cellPosition(
    { corner, dimensions: [width, height], cellsPerUnit }: Omit<Lattice, 'margin'>,
    cell: number
): number[] {
    const coordinates = [cell % width, Math.floor(cell / width) % height, Math.floor(cell / (width * height))];
    return coordinates.map((coordinate, axis) => corner[axis] + coordinate / cellsPerUnit);
}

/** Sorts triangles into the cells of one lattice after another, in the same memory. */
export class LatticeBins {
    /** The triangles of the cells that are to be split. Its owner makes room in it. */
    readonly members = new WordList();

    private readonly rasterizer = new TriangleRasterizer();

    /** A cell and a triangle's box in that cell, for each pair; and where each triangle's pairs end. */
    private readonly pairs: WordList;
    private readonly ends = new WordList();
    private readonly perCell = new WordList();

    constructor(
        private readonly triangles: Float32Array,
        expectedPairs: number
    ) {
        this.pairs = new WordList(2 * expectedPairs);
    }

    /** How many triangles each cell has. Its owner replaces that by the place of the first, before calling `place`. */
    get counters(): Uint32Array {
        return this.perCell.words;
    }

    /** Gives up, and returns false, on finding more than `maxPairs`. */
    *count(candidates: Uint32Array, lattice: Lattice, maxPairs: number): SlicedWork<boolean> {
        const { pairs, ends, perCell, members, rasterizer } = this;
        rasterizer.setDimensions(lattice.dimensions);
        rasterizer.margin.set(lattice.margin);
        pairs.length = ends.length = perCell.length = members.length = 0;
        ends.extend(candidates.length + 1);
        perCell.extend(cellCount(lattice.dimensions));
        perCell.words.fill(0, 0, perCell.length);

        for (let next = 0; next < candidates.length && pairs.length <= 2 * maxPairs;) {
            next = this.findPairs(candidates, next, lattice);
            yield;
        }
        return pairs.length <= 2 * maxPairs;
    }

    *place(candidates: Uint32Array, references: Uint32Array): SlicedWork {
        const length = Math.ceil((16 * PAIRS_PER_CHUNK * candidates.length) / (this.pairs.length + 1));
        yield* inChunks(candidates.length, (from, to) => this.placePairs(candidates, references, from, to), length);
    }

    private findPairs(candidates: Uint32Array, next: number, { corner, cellsPerUnit }: Lattice): number {
        const { triangles, pairs, rasterizer, counters } = this;
        const { corners, found } = rasterizer;
        const ends = this.ends.words;
        const [x, y, z] = corner;
        const enough = pairs.length + 2 * PAIRS_PER_CHUNK;
        while (next < candidates.length && pairs.length < enough) {
            for (let i = 0, at = TRIANGLE_FLOATS * candidates[next]; i < 9; i += 3, at += 4) {
                corners[i] = (triangles[at] - x) * cellsPerUnit;
                corners[i + 1] = (triangles[at + 1] - y) * cellsPerUnit;
                corners[i + 2] = (triangles[at + 2] - z) * cellsPerUnit;
            }
            const length = 2 * rasterizer.rasterize();
            const first = pairs.extend(length);
            const { words } = pairs;
            for (let i = 0; i < length; i += 2) {
                words[first + i] = found[i];
                words[first + i + 1] = found[i + 1];
                counters[found[i]]++;
            }
            ends[++next] = pairs.length;
        }
        return next;
    }

    private placePairs(candidates: Uint32Array, references: Uint32Array, from: number, to: number): void {
        const { counters } = this;
        const [pairs, ends, members] = [this.pairs.words, this.ends.words, this.members.words];
        for (let i = from; i < to; i++) {
            for (let at = ends[i], end = ends[i + 1]; at < end; at += 2) {
                const place = counters[pairs[at]]++;
                if (place < AMONG_MEMBERS) {
                    writeReference(references, place, pairs[at + 1], candidates[i]);
                } else {
                    members[place - AMONG_MEMBERS] = candidates[i];
                }
            }
        }
    }
}
