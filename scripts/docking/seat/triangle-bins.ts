import type { GraphicsDevice } from 'playcanvas';

import { transformCoordinate } from '../../geometry/affine.js';
import type { Affine } from '../../geometry/affine.js';
import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import { BIN_ENTRY_TEXELS } from '../docking-layout.js';
import { inverse, isMirror } from '../solid/points.js';
import type { Surface } from '../solid/solid.js';
import { boxEnd } from '../solid/triangle-tree.js';

import type { SeatSamples } from './seat-samples.js';

// With more triangles under the seat than either of these, binning costs more than the walks of the grid that it saves.
const TRIANGLES_PER_SAMPLE = 0.5;
const MAX_TRIANGLES = 8192;

const SAMPLES_PER_BIN = 3;
const MAX_BINS_A_SIDE = 64;
const ENTRIES_PER_TRIANGLE = 8;
const ENTRY_FLOATS = 4 * BIN_ENTRY_TEXELS;

/**
 * The triangles under a seat, sorted for each pose into square bins across the insertion. All lines are parallel, so
 * a sample has only its bin's triangles to test, nearest first. For shaders/docking/binned-lines.wgsl.
 */
export class TriangleBins {
    private readonly table: GpuTable;
    private readonly side: number;

    /** How far the bins reach from the seat's centre. */
    private readonly reach: number;

    /** The triangles that were found, laid out as entries, each with its own least z. */
    private readonly found: Float32Array;
    private readonly entries: Float32Array;

    /** Where the last entry of each bin is; -1 for none. */
    private readonly tails: Int32Array;
    private length = 0;

    constructor(device: GraphicsDevice, { count, reach }: SeatSamples) {
        const triangles = Math.ceil(Math.min(TRIANGLES_PER_SAMPLE * count, MAX_TRIANGLES));
        this.table = new GpuTable(device, 'binEntries', 4);
        this.side = Math.min(2 ** Math.floor(Math.log2(1 + count / SAMPLES_PER_BIN) / 2), MAX_BINS_A_SIDE);
        this.reach = reach;
        this.found = new Float32Array(ENTRY_FLOATS * triangles);
        this.entries = new Float32Array(ENTRY_FLOATS * (ENTRIES_PER_TRIANGLE * triangles + this.side ** 2));
        this.tails = new Int32Array(this.side ** 2);
    }

    /**
     * Returns false if there are too many triangles.
     *
     * @param placement - From the samples' frame to the surface's.
     * @param margin - A triangle is in each bin that it comes this near.
     */
    fill(surface: Surface, placement: Affine, margin: number): boolean {
        const { found, entries } = this;
        const count = this.findTriangles(surface, inverse(placement), this.reach + margin);
        if (count < 0) {
            return false;
        }
        this.length = ENTRY_FLOATS * this.tails.fill(-1).length;
        entries.fill(0, 0, this.length);
        const order = Uint32Array.from({ length: count }, (_, i) => ENTRY_FLOATS * i);
        const fits = order.sort((a, b) => found[a + 7] - found[b + 7]).every((at) => this.scatter(at, margin));
        if (fits) {
            this.table.assign(new Uint32Array(entries.buffer, 0, this.length));
        }
        return fits;
    }

    bind(target: BindingTarget): void {
        const { reach, side } = this;
        this.table.bind(target);
        target.setParameter('binLattice', Float32Array.of(-reach, -reach, side / (2 * reach), side));
    }

    destroy(): void {
        this.table.destroy();
    }

    /** Gives how many come within `reach` of the z axis, in x and y; -1 if they do not fit. */
    private findTriangles({ tree, kinds }: Surface, m: Affine, reach: number): number {
        const { corners, boxes, skips, firsts } = tree;
        const { found } = this;
        const mirrored = isMirror(m);
        let length = 0;
        for (let node = 0; node < skips.length;) {
            let near = true;
            for (let axis = 0; axis < 2; axis++) {
                near &&=
                    boxEnd(boxes, node, m[axis], m[3 + axis], m[6 + axis]) + m[9 + axis] > -reach &&
                    boxEnd(boxes, node, -m[axis], -m[3 + axis], -m[6 + axis]) - m[9 + axis] > -reach;
            }
            for (let triangle = firsts[node]; near && triangle < firsts[node + 1]; triangle++) {
                if (length === found.length) {
                    return -1;
                }
                for (let corner = 0; corner < 3; corner++) {
                    const at = 9 * triangle + 3 * (mirrored ? 2 - corner : corner);
                    for (let axis = 0; axis < 3; axis++) {
                        const value = transformCoordinate(m, axis, corners[at], corners[at + 1], corners[at + 2]);
                        found[length + 4 * axis + corner] = value;
                    }
                }
                found[length + 7] = Math.min(found[length + 8], found[length + 9], found[length + 10]);
                found[length + 11] = kinds[triangle];
                length += ENTRY_FLOATS;
            }
            node = near ? node + 1 : skips[node];
        }
        return length / ENTRY_FLOATS;
    }

    /** Appends a triangle to the bins that it overlaps, row by row. Returns false if the table is full. */
    private scatter(at: number, margin: number): boolean {
        const { found: c, entries, tails, reach, side } = this;
        const size = (2 * reach) / side;
        const top = Math.min((Math.max(c[at + 4], c[at + 5], c[at + 6]) + margin + reach) / size, side);
        const bottom = (Math.min(c[at + 4], c[at + 5], c[at + 6]) - margin + reach) / size;
        for (let row = Math.max(Math.floor(bottom), 0); row < top; row++) {
            const low = row * size - reach - margin;
            const high = low + size + 2 * margin;
            let left = Infinity;
            let right = -Infinity;
            for (let i = at, j = at + 2; i < at + 3; j = i++) {
                if (Math.max(c[i + 4], c[j + 4]) >= low && Math.min(c[i + 4], c[j + 4]) <= high) {
                    // Both ends of the edge slide along it into the row.
                    const slope = (c[j] - c[i]) / (c[j + 4] - c[i + 4] || 1);
                    const from = c[i] + slope * (Math.min(Math.max(c[i + 4], low), high) - c[i + 4]);
                    const to = c[j] + slope * (Math.min(Math.max(c[j + 4], low), high) - c[j + 4]);
                    left = Math.min(left, from, to);
                    right = Math.max(right, from, to);
                }
            }
            const end = Math.min((right + margin + reach) / size, side);
            for (let column = Math.max(Math.floor((left - margin + reach) / size), 0); column < end; column++) {
                const bin = row * side + column;
                const tail = tails[bin];
                const entry = tail < 0 ? ENTRY_FLOATS * bin : this.length;
                if (entry === entries.length) {
                    return false;
                }
                if (tail >= 0) {
                    entries[tail + 3] = entry / 4;
                    entries[tail + 7] = c[at + 7];
                    this.length += ENTRY_FLOATS;
                }
                for (let i = 0; i < ENTRY_FLOATS; i++) {
                    entries[entry + i] = c[at + i];
                }
                tails[bin] = entry;
            }
        }
        return true;
    }
}
