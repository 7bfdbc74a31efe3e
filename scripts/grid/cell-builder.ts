import type { SlicedWork } from '../geometry/sliced-work.js';

import { FAR, spreadClearance } from './clearance.js';
import { binningMargin } from './grid-frame.js';
import {
    GRID_CELL_EMPTY,
    GRID_CELL_LIST,
    GRID_EMPTY_BOX,
    GRID_GROUP_TEXELS,
    GRID_KIND_BITS,
    GRID_KIND_MASK,
    GRID_MORE_GROUPS,
    GRID_OVERSTEP
} from './grid-layout.js';
import { LatticeBins } from './lattice-bins.js';
import type { Lattice } from './lattice-bins.js';
import { cellCount } from './lattice-size.js';
import { TRIANGLE_FLOATS } from './mesh-grid.js';
import type { GridFrame } from './mesh-grid.js';
import { WordList, firstIndices } from './word-list.js';

/** A cell with more triangles than this is split: a top cell, or a leaf under a detailed model on a vast floor. */
const CROWDED_CELL = 40;
const MAX_LEVELS = 4;

/** In a smaller lattice than this there is too little empty space to be worth measuring. */
const LEAST_CELLS_FOR_CLEARANCE = 512;

const CELLS_PER_CHUNK = 16384;
export const GROUP_WORDS = 4 * GRID_GROUP_TEXELS;

export function packCell(kind: number, payload: number): number {
    return (payload << GRID_KIND_BITS) | kind;
}

export function cellPosition(
    { corner, dimensions: [width, height], cellsPerUnit }: Omit<Lattice, 'margin'>,
    cell: number
): number[] {
    const coordinates = [cell % width, Math.floor(cell / width) % height, Math.floor(cell / (width * height))];
    return coordinates.map((coordinate, axis) => corner[axis] + coordinate / cellsPerUnit);
}

/** Makes the cells and references of a grid: a top lattice, in which each crowded cell has a lattice of its own. */
export class CellBuilder {
    readonly cells: WordList;
    readonly references: WordList;

    private readonly bins: LatticeBins[] = [];

    constructor(
        private readonly triangles: Float32Array,
        private readonly frame: GridFrame,
        private readonly leavesPerTriangle: number,
        private readonly maxWords: number
    ) {
        // Pages that are never written take no memory, and this spares copying as the lists grow.
        this.cells = new WordList(Math.ceil(maxWords / 4));
        this.references = new WordList(Math.ceil(maxWords));
    }

    /** Returns false if the grid would not fit in `maxWords`. */
    *build(): SlicedWork<boolean> {
        const all = firstIndices(this.triangles.length / TRIANGLE_FLOATS);
        return yield* this.addLattice(all, this.lattice(this.frame.corner, this.frame.dimensions, 1), 0);
    }

    private get wordsLeft(): number {
        return this.maxWords - this.cells.length - this.references.length;
    }

    private lattice(corner: readonly number[], dimensions: readonly number[], cellsPerUnit: number): Lattice {
        return { corner, dimensions, cellsPerUnit, margin: binningMargin(this.frame, cellsPerUnit) };
    }

    private *addLattice(candidates: Uint32Array, lattice: Lattice, level: number): SlicedWork<boolean> {
        const count = cellCount(lattice.dimensions);
        const first = this.cells.extend(count);
        const bins = (this.bins[level] ??= new LatticeBins(this.triangles, 4 * candidates.length));
        if (!(yield* bins.fill(candidates, lattice, this.wordsLeft / 2))) {
            return false;
        }
        const { starts, members } = bins;
        const clearance = count >= LEAST_CELLS_FOR_CLEARANCE ? yield* measureClearance(starts, lattice) : null;

        // A leaf is split again only if this level thinned it well: round the hub of a fan, none ever would.
        const listLimit = level + 1 < MAX_LEVELS ? CROWDED_CELL : Infinity;
        const thinned = level === 0 ? Infinity : candidates.length / 2;
        const crowded: number[] = [];
        for (let from = 0; from < count; from += CELLS_PER_CHUNK) {
            this.writeCells(bins, first, from, Math.min(from + CELLS_PER_CHUNK, count), clearance, listLimit, crowded);
            yield;
        }

        for (const cell of crowded) {
            const inside = members.subarray(starts[cell], starts[cell + 1]);
            const split = inside.length <= thinned ? this.chooseSplit(inside.length, lattice) : 1;
            if (split < 2) {
                this.writeList(first + cell, bins, starts[cell], inside.length);
                continue;
            }
            this.cells.words[first + cell] = packCell(split, this.cells.length);
            const child = this.lattice(
                cellPosition(lattice, cell),
                [split, split, split],
                split * lattice.cellsPerUnit
            );
            if (!(yield* this.addLattice(inside, child, level + 1))) {
                return false;
            }
        }
        return this.wordsLeft >= 0;
    }

    private chooseSplit(triangleCount: number, { cellsPerUnit }: Lattice): number {
        const wanted = Math.round(Math.cbrt(this.leavesPerTriangle * triangleCount));
        // Cells near the size of a rounding error would each list all that their neighbours do.
        const finest = Math.floor(1 / (4 * GRID_OVERSTEP * Math.max(...this.frame.dimensions) * cellsPerUnit));
        return Math.min(wanted, finest, GRID_KIND_MASK);
    }

    /** Writes the empty cells and the short lists of a range, and adds its other cells to `crowded`. */
    private writeCells(
        bins: LatticeBins,
        first: number,
        from: number,
        to: number,
        clearance: Uint8Array | null,
        listLimit: number,
        crowded: number[]
    ): void {
        const { starts } = bins;
        for (let cell = from; cell < to; cell++) {
            const length = starts[cell + 1] - starts[cell];
            if (length === 0) {
                this.cells.words[first + cell] = packCell(GRID_CELL_EMPTY, clearance ? clearance[cell] : 1);
            } else if (length <= listLimit) {
                this.writeList(first + cell, bins, starts[cell], length);
            } else {
                crowded.push(cell);
            }
        }
    }

    private writeList(cell: number, { members, boxes }: LatticeBins, start: number, length: number): void {
        const groups = (length + 3) >> 2;
        const first = this.references.extend(GROUP_WORDS * groups);
        const { words } = this.references;
        for (let i = 0; i < 4 * groups; i++) {
            const at = first + GROUP_WORDS * (i >> 2) + (i & 3);
            words[at] = i < length ? boxes[start + i] : GRID_EMPTY_BOX;
            words[at + 4] = members[i < length ? start + i : start];
        }
        for (let group = 0; group < groups - 1; group++) {
            words[first + GROUP_WORDS * group + 3] |= GRID_MORE_GROUPS;
        }
        this.cells.words[cell] = packCell(GRID_CELL_LIST, first / GROUP_WORDS);
    }
}

function* measureClearance(starts: Uint32Array, { dimensions }: Lattice): SlicedWork<Uint8Array> {
    const clearance = new Uint8Array(cellCount(dimensions));
    for (let cell = 0; cell < clearance.length; cell++) {
        clearance[cell] = starts[cell + 1] > starts[cell] ? 0 : FAR;
    }
    yield* spreadClearance(clearance, dimensions);
    return clearance;
}
