import type { Entity } from 'playcanvas';

import addShader from '#shaders/particles/contacts/add-totals.wgsl';

import { GpuArray } from '../../gpu/gpu-array.js';
import { Kernel } from '../../gpu/kernel.js';
import type { ScenePart } from '../../grid/scene-part.js';

import { TRIGGER_LIMIT } from './contact-layout.js';
import type { ContactRecorder } from './contact-recorder.js';
import type { HitLedger } from './hit-ledger.js';

/** Counts stay on the GPU for at most this many frames, which is all that a device loss can take. */
const FRAMES_HELD = 60;

/** Counts in all rows, which bounds the memory and each read-back however many particles and meshes there are. */
const MOST_COUNTS = 2 ** 17;

/** Sums impacts and trigger entries on the GPU, until they are asked for, fall due, or the parts are numbered afresh. */
export class HitTotals {
    private sums: { rows: GpuArray; kernel: Kernel; rowLength: number } | null = null;
    private parts: readonly ScenePart[] = [];
    private triggers: readonly (Entity | null)[] = [];
    private holdsCounts = false;
    private framesHeld = 0;

    constructor(
        private readonly contacts: ContactRecorder,
        private readonly ledger: HitLedger
    ) {}

    /** Adds the step that was last recorded. */
    add(parts: readonly ScenePart[], triggers: readonly (Entity | null)[]): void {
        if (parts !== this.parts || triggers !== this.triggers) {
            this.bank();
            this.parts = parts;
            this.triggers = triggers;
        }
        const { rows, kernel, rowLength } = this.fit(Math.max(parts.length, TRIGGER_LIMIT));
        this.contacts.bind(kernel);
        kernel.setParameter('hitRowLength', rowLength);
        kernel.setParameter('hitRowCount', rows.length / rowLength);
        kernel.setParameter('hitTotalsKept', Number(this.holdsCounts));
        kernel.run(0, rows.length);
        this.holdsCounts = true;
    }

    /** Hands what it holds to the ledger. */
    bank(): void {
        if (this.sums && this.holdsCounts) {
            const { rows, rowLength } = this.sums;
            this.ledger.add(rows.read(0, 0, rows.length), rowLength, this.parts, this.triggers);
            this.reset();
        }
    }

    /** Call once a frame. */
    bankIfDue(): void {
        if (this.holdsCounts && ++this.framesHeld >= FRAMES_HELD) {
            this.bank();
        }
    }

    /** Drops what it holds. */
    reset(): void {
        this.holdsCounts = false;
        this.framesHeld = 0;
    }

    destroy(): void {
        this.bank();
        this.release();
    }

    private fit(length: number): NonNullable<HitTotals['sums']> {
        if (!this.sums || length > this.sums.rowLength || length < this.sums.rowLength / 4) {
            this.release();
            const { pool, groupCapacity } = this.contacts;
            const rowLength = 2 ** Math.ceil(Math.log2(length));
            const rowCount = Math.min(groupCapacity, Math.ceil(MOST_COUNTS / rowLength));
            const rows = new GpuArray(pool.device, ['hitTotals'], rowLength * rowCount, false);
            this.sums = { rows, rowLength, kernel: new Kernel('AddHits', rows, { main: addShader, updates: true }) };
        }
        return this.sums;
    }

    private release(): void {
        this.sums?.kernel.destroy();
        this.sums?.rows.destroy();
        this.sums = null;
    }
}
