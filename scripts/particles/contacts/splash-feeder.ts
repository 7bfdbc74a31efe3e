import type { EmitterSettings } from '../emitter-settings.js';

import { ContactLog } from './contact-log.js';
import type { ContactConsumer, ContactRecorder } from './contact-recorder.js';

/** `each` particles for each of a log's first `count` entries. */
export interface Splashes {
    readonly log: ContactLog;
    readonly count: number;
    readonly each: number;
    readonly contacts: ContactRecorder;
}

/** An emitter that gives birth where another's particles hit or die. */
export interface SplashTaker {
    /** How many births it can afford for a step of this length. */
    splashRoom(seconds: number): number;
    splash(splashes: Splashes): void;
}

/** Hands each step's impacts or deaths to a child emitter, without their leaving the GPU. */
export class SplashFeeder implements ContactConsumer {
    taker: SplashTaker | null = null;

    private log: ContactLog | null = null;

    /** The part of a splash that the child could have afforded, on top of the last step's. */
    private spare = 0;

    constructor(private readonly settings: EmitterSettings) {}

    afterStep(contacts: ContactRecorder): void {
        const { device, ring } = contacts.pool;
        const each = Math.floor(this.settings.splashCount);
        const room = this.spare + (this.taker?.splashRoom(contacts.seconds) ?? 0) / each;
        const count = Math.min(Math.floor(room + 1e-9), ring.count);
        this.spare = room - Math.floor(room + 1e-9);
        if (count > 0) {
            if (!this.log || this.log.entries.length < count) {
                this.destroy();
                this.log = new ContactLog(device, Math.min(2 * count, ring.capacity));
            }
            this.log.gather(contacts, count, this.settings.splashOn === 'death');
            this.taker?.splash({ log: this.log, count, each, contacts });
        }
    }

    destroy(): void {
        this.log?.destroy();
        this.log = null;
    }
}
