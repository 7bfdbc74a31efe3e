import { GRID_BOX_BITS, GRID_BOX_STEPS, GRID_CELL_EMPTY, GRID_CELL_LIST } from '../grid-layout.js';
import { cellCount } from '../lattice-size.js';
import { GROUP_WORDS, groupsFor, openList, packCell, writeReference } from '../reference-lists.js';
import { boxFields } from '../triangle-rasterizer.js';

/** A box is its low and its high end along each axis in turn, in GRID_BOX_STEPS of a cell. */
export const BOX_LENGTH = 6;

function cellOf(step: number): number {
    return (step / GRID_BOX_STEPS) | 0;
}

/** Lists boxes in the cells of one lattice: the twin of the count, allocate and scatter shaders. */
export class BoxLists {
    readonly cells: Uint32Array;
    readonly references: Uint32Array;

    /** The words of references that are in use. */
    length = 0;

    /** For each cell: the length of its list, and later its next free place among all the references. */
    private readonly counters: Uint32Array;

    /** @param boxes - One for each triangle. One that is inside out is in no cell. */
    constructor(
        private readonly boxes: Int16Array,
        referenceWords: number
    ) {
        this.cells = new Uint32Array(boxes.length / BOX_LENGTH);
        this.counters = this.cells.slice();
        this.references = new Uint32Array(referenceWords);
    }

    /** Returns false if the lists do not fit. */
    fill(dimensions: readonly number[]): boolean {
        const [width, height] = dimensions;
        const fits = this.count(width, height) && this.allocate(cellCount(dimensions));
        if (fits) {
            this.scatter(width, height);
        }
        return fits;
    }

    private count(width: number, height: number): boolean {
        const { boxes, counters } = this;
        let room = (4 * this.references.length) / GROUP_WORDS;
        counters.fill(0);
        for (let at = 0; at < boxes.length && room >= 0; at += BOX_LENGTH) {
            const [firstX, lastX, lastY] = [cellOf(boxes[at]), cellOf(boxes[at + 1]), cellOf(boxes[at + 3])];
            for (let z = cellOf(boxes[at + 4]), lastZ = cellOf(boxes[at + 5]); z <= lastZ; z++) {
                for (let y = cellOf(boxes[at + 2]); y <= lastY; y++) {
                    for (let x = firstX, row = width * (y + height * z); x <= lastX; x++, room--) {
                        counters[row + x]++;
                    }
                }
            }
        }
        return room >= 0;
    }

    private allocate(count: number): boolean {
        const { cells, counters, references } = this;
        let group = 0;
        for (let cell = 0; cell < count; cell++) {
            const end = group + groupsFor(counters[cell]);
            cells[cell] = end > group ? packCell(GRID_CELL_LIST, group) : packCell(GRID_CELL_EMPTY, 1);
            counters[cell] = 4 * group;
            openList(references, group, end);
            group = end;
        }
        this.length = GROUP_WORDS * group;
        return this.length <= references.length;
    }

    private scatter(width: number, height: number): void {
        const { boxes, counters, references } = this;
        for (let triangle = 0, at = 0; at < boxes.length; triangle++, at += BOX_LENGTH) {
            const [firstX, lastX, lastY] = [cellOf(boxes[at]), cellOf(boxes[at + 1]), cellOf(boxes[at + 3])];
            for (let z = cellOf(boxes[at + 4]), lastZ = cellOf(boxes[at + 5]); z <= lastZ; z++) {
                const layerBox = boxFields(boxes[at + 4], boxes[at + 5] + 1, z) << (2 * GRID_BOX_BITS);
                for (let y = cellOf(boxes[at + 2]); y <= lastY; y++) {
                    const rowBox = layerBox | (boxFields(boxes[at + 2], boxes[at + 3] + 1, y) << GRID_BOX_BITS);
                    for (let x = firstX, row = width * (y + height * z); x <= lastX; x++) {
                        const box = rowBox | boxFields(boxes[at], boxes[at + 1] + 1, x);
                        writeReference(references, counters[row + x]++, box, triangle);
                    }
                }
            }
        }
    }
}
