import type { Entity, EventHandler } from 'playcanvas';

import type { SwitchedTarget } from '../../gpu/switched-kernel.js';
import type { GridScene } from '../../grid/grid-scene.js';
import type { EmitterSettings } from '../emitter-settings.js';
import type { ParticlePool } from '../particle-pool.js';

import { ContactRecorder } from './contact-recorder.js';
import type { ContactConsumer } from './contact-recorder.js';
import type { HitCounts, HitLedger } from './hit-ledger.js';
import { HitSampler } from './hit-sampler.js';
import { HitTotals } from './hit-totals.js';
import { SplashFeeder } from './splash-feeder.js';
import { TriggerVolumes } from './trigger-volumes.js';

/** How many particles are in a trigger, and how many times one has entered it since the last reset. */
export interface TriggerCounts {
    inside: number;
    entries: number;
}

/** Tells scripts and other emitters what a pool's particles meet. What nobody asks for is not worked out. */
export class ParticleContacts {
    readonly recorder: ContactRecorder;
    readonly splashes: SplashFeeder;

    /** While it is, steps tell nobody anything. */
    muted = false;

    private readonly triggers: TriggerVolumes;
    private readonly totals: HitTotals;
    private readonly sampler: HitSampler;

    /** The counts and the total that were last announced. */
    private announced: [HitCounts | null, number] = [null, 0];
    private announcing = false;
    private unannounced = false;
    private destroyed = false;

    constructor(
        pool: ParticlePool,
        private readonly settings: EmitterSettings,
        private readonly scene: GridScene,
        private readonly ledger: HitLedger,
        private readonly events: Pick<EventHandler, 'fire' | 'hasEvent'>
    ) {
        this.recorder = new ContactRecorder(pool);
        this.splashes = new SplashFeeder(settings);
        this.triggers = new TriggerVolumes(pool, settings);
        this.totals = new HitTotals(this.recorder, ledger);
        this.sampler = new HitSampler(settings, scene, (hits, dropped) => events.fire('hits', hits, dropped));
    }

    /** Call before a frame's steps. */
    update(): void {
        this.triggers.update();
        this.subscribe(this.sampler, this.events.hasEvent('hits') && this.settings.hitSamples >= 1);
        this.subscribe(this.splashes, this.splashes.taker !== null);
    }

    subscribe(consumer: ContactConsumer, wanted: boolean): void {
        this.recorder.consumers[wanted ? 'add' : 'delete'](consumer);
    }

    bind(kernel: SwitchedTarget): void {
        this.recorder.bindNotes(kernel, this.scene.laidOut.length);
        this.triggers.bind(kernel);
    }

    /** Call after a step in which there were particles, before any are retired. */
    afterStep(seconds: number, frameShare: number, collided: boolean): void {
        if (this.muted) {
            return;
        }
        const { recorder, triggers } = this;
        const counts = collided || triggers.entities.length > 0;
        if (counts || recorder.consumers.size > 0) {
            recorder.record(seconds, frameShare);
        }
        if (counts) {
            this.totals.add(this.scene.laidOut, triggers.entities);
            this.unannounced = true;
        }
    }

    /** Call after every step. */
    commit(): void {
        this.triggers.commit();
    }

    /** Call after a frame's steps. One read is under way at a time, so a slow GPU gets fewer. */
    announceTotals(): void {
        this.totals.bankIfDue();
        if (this.unannounced && !this.announcing && this.events.hasEvent('hittotals')) {
            this.unannounced = false;
            this.announcing = true;
            void this.readCounts().then((counts) => {
                const grew = counts.total > (counts === this.announced[0] ? this.announced[1] : 0);
                this.announced = [counts, counts.total];
                this.announcing = false;
                return grew && !this.destroyed && this.events.fire('hittotals', new Map(counts.impacts));
            });
        }
    }

    readCounts(): Promise<HitCounts> {
        this.totals.bank();
        return this.ledger.read();
    }

    async readTriggers(): Promise<Map<Entity, TriggerCounts>> {
        const { entities } = this.triggers;
        const entries = this.readCounts().then((counts) => new Map(counts.entries));
        const [occupants, entered] = await Promise.all([this.triggers.readOccupants(), entries]);
        return new Map(
            entities.flatMap((entity, i) =>
                entity ? [[entity, { inside: occupants[i], entries: entered.get(entity) ?? 0 }] as const] : []
            )
        );
    }

    resetTotals(): void {
        this.totals.reset();
    }

    destroy(): void {
        this.destroyed = true;
        [this.totals, this.sampler, this.splashes, this.triggers, this.recorder].forEach((part) => part.destroy());
    }
}
