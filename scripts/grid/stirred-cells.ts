import type { GraphicsDevice } from 'playcanvas';

import type { Bounds } from '../geometry/bounds.js';
import type { BindingTarget } from '../gpu/bindings.js';
import { GpuTable } from '../gpu/gpu-table.js';

import { STIRRED_SIDE } from './grid-layout.js';
import type { ScenePart } from './scene-part.js';

/** In cells, for the shader's rounding. */
const MARGIN = 2 ** -10;

/** A flat box still needs a thickness, as a share of its longest side. */
const LEAST_THICKNESS = 1 / 16;

/**
 * A bit for each cell of a coarse lattice, set near the bodies of some parts: see shaders/grid/stirred.wgsl. One box
 * round a door and a fan would take in the whole room, and wake every particle there.
 */
export class StirredCells {
    private readonly table: GpuTable;
    private readonly rows = new Uint32Array(STIRRED_SIDE ** 2);

    /** Its corner, and its cells per unit. */
    private readonly lattice = new Float32Array(9);

    constructor(device: GraphicsDevice) {
        this.table = new GpuTable(device, 'stirredCells', 1);
    }

    /** @param whole - The box round the parts. */
    mark(parts: Iterable<ScenePart>, whole: Bounds): void {
        const { lattice, rows } = this;
        for (let axis = 0; axis < 3; axis++) {
            const extent = Math.max(whole.extent(axis), LEAST_THICKNESS * whole.longestExtent);
            lattice[axis] = whole.empty ? 1e30 : whole.min[axis];
            lattice[3 + axis] = whole.empty ? 1 : STIRRED_SIDE / extent;
        }
        rows.fill(0);
        for (const { bodies } of parts) {
            for (const { solid, bounds } of bodies) {
                if (solid) {
                    this.markBox(bounds);
                }
            }
        }
        this.table.assign(rows);
    }

    bind(target: BindingTarget): void {
        this.table.bind(target);
        target.setParameter('stirredLattice', this.lattice);
    }

    destroy(): void {
        this.table.destroy();
    }

    private cellOf(point: readonly number[], axis: number, shift: number): number {
        const cell = Math.floor((point[axis] - this.lattice[axis]) * this.lattice[3 + axis] + shift);
        return Math.min(Math.max(cell, 0), STIRRED_SIDE - 1);
    }

    /** Rows are marked one further out, so that a query reads only the row of its centre. */
    private markBox({ min, max }: Bounds): void {
        const bits = (-1 << this.cellOf(min, 0, -MARGIN)) & (-1 >>> (STIRRED_SIDE - 1 - this.cellOf(max, 0, MARGIN)));
        const [firstY, lastY] = [this.cellOf(min, 1, -1 - MARGIN), this.cellOf(max, 1, 1 + MARGIN)];
        const lastZ = this.cellOf(max, 2, 1 + MARGIN);
        for (let z = this.cellOf(min, 2, -1 - MARGIN); z <= lastZ; z++) {
            for (let y = firstY; y <= lastY; y++) {
                this.rows[y + STIRRED_SIDE * z] |= bits;
            }
        }
    }
}
