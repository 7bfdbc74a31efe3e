import type { GraphicsDevice } from 'playcanvas';

import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import type { GridScene } from '../../grid/grid-scene.js';
import { ContactLog } from '../contacts/contact-log.js';
import type { ContactConsumer, ContactRecorder } from '../contacts/contact-recorder.js';
import type { EmitterSettings } from '../emitter-settings.js';

import { COAT_SPOT_CELLS, DEPOSIT_PART_TEXELS } from './coat-layout.js';
import type { CoatSheet } from './coat-sheet.js';
import type { Coat } from './coat.js';
import { DepositPass } from './deposit-pass.js';

/** The impacts in one step that each leave their own spot. Of more, a sample leaves thicker ones. */
const MOST_SPOTS = 8192;

const PART_FLOATS = 4 * DEPOSIT_PART_TEXELS;

/** What one emitter adds to one sheet. Supplies shaders/particles/coverage/deposit.wgsl. */
class SheetDeposit {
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

/** Turns an emitter's impacts into spots on its coats. */
export class Depositor implements ContactConsumer {
    private readonly sheets = new Map<CoatSheet, SheetDeposit>();
    private readonly scope: BindingTarget;
    private readonly spots: number;
    private log: ContactLog | null = null;

    constructor(
        private readonly scene: GridScene,
        private readonly settings: EmitterSettings,
        capacity: number
    ) {
        this.spots = Math.min(capacity, MOST_SPOTS);
        this.scope = { setParameter: (name, value) => scene.device.scope.resolve(name).setValue(value) };
    }

    /** Call before a frame's steps. Says whether there is anything to deposit on. */
    update(coats: ReadonlySet<Coat>): boolean {
        const { sheets, scene } = this;
        for (const deposit of sheets.values()) {
            deposit.clear();
        }
        for (const coat of coats) {
            const part = scene.partOf(coat.meshInstance);
            if (part && coat.sheet.users > 0) {
                const deposit = sheets.get(coat.sheet) ?? new SheetDeposit(scene.device, coat.sheet, this.spots);
                sheets.set(coat.sheet, deposit);
                coat.follow(false);
                deposit.add(part.index, coat, this.settings);
            }
        }
        sheets.forEach(this.uploadOrDrop);
        if (sheets.size === 0) {
            this.destroy();
        }
        return sheets.size > 0;
    }

    afterStep(contacts: ContactRecorder): void {
        const { scope } = this;
        const log = (this.log ??= new ContactLog(this.scene.device, this.spots));
        log.gather(contacts);
        log.bind(scope);
        scope.setParameter('depositShare', contacts.frameShare);
        for (const deposit of this.sheets.values()) {
            deposit.run(scope);
        }
    }

    destroy(): void {
        for (const deposit of this.sheets.values()) {
            deposit.destroy();
        }
        this.sheets.clear();
        this.log?.destroy();
        this.log = null;
    }

    private readonly uploadOrDrop = (deposit: SheetDeposit, sheet: CoatSheet): void => {
        if (deposit.partCount > 0) {
            deposit.upload();
        } else {
            deposit.destroy();
            this.sheets.delete(sheet);
        }
    };
}
