import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { FAR, spreadClearance } from './clearance.js';
import { binningMargin } from './grid-frame.js';
import { GRID_CELL_EMPTY, GRID_CELL_LIST, GRID_KIND_MASK, GRID_OVERSTEP } from './grid-layout.js';
import { AMONG_MEMBERS, LatticeBins, cellPosition } from './lattice-bins.js';
import type { Lattice } from './lattice-bins.js';
import { cellCount } from './lattice-size.js';
import { TRIANGLE_FLOATS } from './mesh-grid.js';
import type { GridFrame } from './mesh-grid.js';
import { GROUP_WORDS, groupsFor, openList, packCell } from './reference-lists.js';
import { WordList, firstIndices } from './word-list.js';

const MAX_LEVELS = 4;

/** In a smaller lattice than this there is too little empty space to be worth measuring. */
const LEAST_CELLS_FOR_CLEARANCE = 512;

const CELLS_PER_CHUNK = 16384;

/** A cell that is to be split so many times along each axis, and its range of the bins' members. */
interface CrowdedCell {
    readonly cell: number;
    readonly split: number;
    readonly start: number;
    readonly end: number;
}

/** Makes the cells and references of a grid: a top lattice, in which each crowded cell has a lattice of its own. */
export class CellBuilder {
    readonly cells: WordList;
    readonly references: WordList;

    private readonly bins: LatticeBins[] = [];

    constructor(
        private readonly triangles: Float32Array,
        private readonly frame: GridFrame,
        private readonly longestList: number,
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
        if (!(yield* bins.count(candidates, lattice, this.wordsLeft / 2))) {
            return false;
        }
        const clearance = count >= LEAST_CELLS_FOR_CLEARANCE ? yield* measureClearance(bins.counters, lattice) : null;

        // A leaf is split again only if this level thinned it well: round the hub of a fan, none ever would.
        const mostToSplit = level === 0 ? Infinity : level + 1 < MAX_LEVELS ? candidates.length / 2 : 0;
        const { counters, members } = bins;
        const crowded: CrowdedCell[] = [];
        const writeCells = (from: number, to: number): void => {
            const { words } = this.cells;
            for (let cell = from; cell < to; cell++) {
                const length = counters[cell];
                const split =
                    length > this.longestList && length <= mostToSplit ? this.chooseSplit(length, lattice) : 1;
                if (length === 0) {
                    words[first + cell] = packCell(GRID_CELL_EMPTY, clearance ? clearance[cell] : 1);
                } else if (split < 2) {
                    const group = this.addList(length);
                    words[first + cell] = packCell(GRID_CELL_LIST, group);
                    counters[cell] = 4 * group;
                } else {
                    const start = members.extend(length);
                    crowded.push({ cell, split, start, end: start + length });
                    counters[cell] = AMONG_MEMBERS + start;
                }
            }
        };
        yield* inChunks(count, writeCells, CELLS_PER_CHUNK);
        yield* bins.place(candidates, this.references.words);

        for (const { cell, split, start, end } of crowded) {
            this.cells.words[first + cell] = packCell(split, this.cells.length);
            const child = this.lattice(
                cellPosition(lattice, cell),
                [split, split, split],
                split * lattice.cellsPerUnit
            );
            if (!(yield* this.addLattice(members.words.subarray(start, end), child, level + 1))) {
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

    /** Returns its first group. */
    private addList(length: number): number {
        const groups = groupsFor(length);
        const first = this.references.extend(GROUP_WORDS * groups) / GROUP_WORDS;
        openList(this.references.words, first, first + groups);
        return first;
    }
}

function* measureClearance(counts: Uint32Array, { dimensions }: Lattice): SlicedWork<Uint8Array> {
    const clearance = new Uint8Array(cellCount(dimensions));
    for (let cell = 0; cell < clearance.length; cell++) {
        clearance[cell] = counts[cell] > 0 ? 0 : FAR;
    }
    yield* spreadClearance(clearance, dimensions);
    return clearance;
}
