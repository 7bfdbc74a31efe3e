import type { BindingTarget } from '../../gpu/bindings.js';
import { globalTarget } from '../../gpu/bindings.js';
import type { GridScene } from '../../grid/grid-scene.js';
import { ContactLog } from '../contacts/contact-log.js';
import type { ContactConsumer, ContactRecorder } from '../contacts/contact-recorder.js';
import type { EmitterSettings } from '../emitter-settings.js';

import type { CoatSheet } from './coat-sheet.js';
import type { Coat } from './coat.js';
import { SheetDeposit } from './sheet-deposit.js';

/** The impacts in one step that each leave their own spot. Of more, a sample leaves thicker ones. */
const MOST_SPOTS = 8192;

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
        this.scope = globalTarget(scene.device);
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
