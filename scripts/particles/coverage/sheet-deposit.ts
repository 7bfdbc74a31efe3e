import type { GraphicsDevice } from 'playcanvas';

import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import type { EmitterSettings } from '../emitter-settings.js';

import { COAT_SPOT_CELLS, DEPOSIT_PART_TEXELS } from './coat-layout.js';
import type { CoatSheet } from './coat-sheet.js';
import type { Coat } from './coat.js';
import { DepositPass } from './deposit-pass.js';

const PART_FLOATS = 4 * DEPOSIT_PART_TEXELS;

/** What one emitter adds to one sheet. Supplies shaders/particles/coverage/deposit.wgsl. */
export class SheetDeposit {
    partCount = 0;

    private readonly pass: DepositPass;
    private readonly parts: GpuTable;
    private floats = new Float32Array(PART_FLOATS);
    private words = new Uint32Array(this.floats.buffer);

    constructor(
        device: GraphicsDevice,
        private readonly sheet: CoatSheet,
        contacts: number
    ) {
        this.pass = new DepositPass(sheet.target, contacts);
        this.parts = new GpuTable(device, 'depositParts', 4);
    }

    clear(): void {
        this.floats.fill(0);
        this.partCount = 0;
    }

    add(part: number, { lattice, before, after }: Coat, { coverageSize, coverageOpacity }: EmitterSettings): void {
        const at = PART_FLOATS * part;
        if (at >= this.floats.length) {
            const grown = new Float32Array(2 * at);
            grown.set(this.floats);
            this.floats = grown;
            this.words = new Uint32Array(grown.buffer);
        }
        const { floats } = this;
        this.partCount = Math.max(this.partCount, part + 1);
        floats.set(lattice.block, at);
        floats.set(lattice.slices, at + 4);
        // Where the cells are too coarse for the spot, it is wider and thinner, and holds as much.
        floats[at + 6] = coverageOpacity * (coverageSize / (COAT_SPOT_CELLS * lattice.cellSize)) ** 2;
        for (let i = 0; i < after.length; i++) {
            const inRows = at + 8 + 4 * (i % 3) + Math.floor(i / 3);
            floats[inRows] = after[i];
            floats[inRows + after.length] = Number.isFinite(before[i]) ? before[i] : after[i];
        }
    }

    upload(): void {
        this.parts.assign(this.words);
    }

    run(scope: BindingTarget): void {
        this.parts.bind(scope);
        scope.setParameter('depositPartCount', this.partCount);
        this.pass.run();
        this.sheet.backup.noteChange();
    }

    destroy(): void {
        this.pass.destroy();
        this.parts.destroy();
    }
}
