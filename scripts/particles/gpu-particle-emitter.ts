import type { BoundingBox, Entity, Script } from 'playcanvas';

import { RuntimeSlot } from '../gpu/runtime-slot.js';

import { EmissionAttributes } from './attributes/emission-attributes.js';
import { PresetKeeper } from './attributes/preset-keeper.js';
import { Preset } from './attributes/presets.js';
import type { PresetName } from './attributes/presets.js';
import { HitLedger } from './contacts/hit-ledger.js';
import type { TriggerCounts } from './contacts/particle-contacts.js';
import { CoatList } from './coverage/coat-list.js';
import { EmitterRuntime } from './emitter-runtime.js';
import type { EmitterKept } from './emitter-runtime.js';
import type { ParticleCounts, ParticleSnapshot } from './particle-reader.js';
import type { ParticleSystem } from './particle-system.js';

/**
 * Sprays particles along its entity's forward axis. They collide with the triangles of every GridCollider.
 *
 * @example
 * nozzle.addComponent('script');
 * nozzle.script.create(GpuParticleEmitter, { properties: { speed: 12, onHit: 'stick' } });
 */
export class GpuParticleEmitter extends EmissionAttributes {
    static override scriptName = 'gpuParticleEmitter';

    // The other attributes are inherited, a topic to a class. The Editor lists those of the last ancestor last.

    /**
     * A ready-made effect, which supplies every attribute that has not been set.
     *
     * @attribute
     * @type {Preset}
     */
    preset: PresetName = Preset.None;

    /**
     * The names of attributes to keep at their defaults despite the preset; in the Editor, a default counts as not set.
     *
     * @attribute
     * @type {string[]}
     * @visibleif {preset !== 'none'}
     */
    keepDefaults: string[] = [];

    /**
     * How many particles may be alive at once; when they run out, the oldest make way for the new.
     *
     * @attribute
     * @type {number}
     * @range [1, 8000000]
     * @precision 0
     * @step 1000
     */
    numParticles = 100000;

    private readonly runtime = new RuntimeSlot(
        this,
        'GpuParticleEmitter',
        (reporter, kept?: EmitterKept) => new EmitterRuntime(this, reporter, this.ledger, this.coats, kept),
        'particles'
    );

    private readonly ledger: HitLedger = new HitLedger();
    private readonly coats: CoatList = new CoatList(this, this.runtime.reporter);

    /**
     * The attributes that have been set. A hot reload hands this on, after their values.
     *
     * @internal
     */
    readonly assigned = new Set<string>();

    // The underscore keeps a hot reload from handing this on too.
    private readonly _presets = new PresetKeeper(this);

    initialize(): void {
        this._presets.releaseEditorDefaults();
        this.runtime.start();
    }

    swap(old: Script): void {
        this.runtime.takeOver(old);
    }

    /**
     * Whether it is emitting or still has particles, and is not paused.
     *
     * @example
     * if (!emitter.isPlaying) emitter.entity.destroy();
     */
    get isPlaying(): boolean {
        return this.runtime.start()?.isPlaying ?? false;
    }

    /**
     * Starts emitting, and ends a pause. A one-shot that has ended starts again.
     *
     * @example
     * trigger.on('press', () => emitter.play());
     */
    play(): void {
        this.runtime.start()?.play();
    }

    /**
     * Stops emitting. The particles live on.
     *
     * @example
     * trigger.on('release', () => emitter.stop());
     */
    stop(): void {
        this.runtime.start()?.stop();
    }

    /**
     * Freezes the particles, which are still drawn.
     *
     * @example
     * menu.on('show', () => emitter.pause());
     */
    pause(): void {
        this.runtime.start()?.setPaused(true);
    }

    /**
     * Ends a pause, and emits again only if it did before.
     *
     * @example
     * menu.on('hide', () => emitter.unpause());
     */
    unpause(): void {
        this.runtime.start()?.setPaused(false);
    }

    /**
     * Advances by some time, paused or not. After a reset, the same seed and steps give the same particles.
     *
     * @param seconds - How long.
     * @example
     * emitter.pause();
     * emitter.step(1 / 60);
     */
    step(seconds = 1 / 60): void {
        this.runtime.start()?.step(seconds);
    }

    /**
     * Emits particles all at once, from where the emitter is now.
     *
     * @param count - How many.
     * @example
     * emitter.burst(5000);
     */
    burst(count: number): void {
        this.runtime.start()?.burst(count);
    }

    /**
     * Says that the emitter has jumped in this frame, so that no particle is born along the way.
     *
     * @example
     * emitter.entity.setPosition(40, 1, 0);
     * emitter.teleport();
     */
    teleport(): void {
        this.runtime.current?.teleport();
    }

    /**
     * Removes every particle, clears the hit totals, and starts the cycle and the random sequence again.
     *
     * @example
     * restartButton.on('click', () => emitter.reset());
     */
    reset(): void {
        this.ledger.reset();
        this.runtime.current?.reset();
    }

    /**
     * Clears the hit totals and the triggers' entries, and leaves the particles.
     *
     * @example
     * nextRoundButton.on('click', () => emitter.resetHitTotals());
     */
    resetHitTotals(): void {
        this.ledger.reset();
        this.runtime.current?.resetHitTotals();
    }

    /**
     * Counts the impacts on each render's entity since the last reset. The `hittotals` event gives the same as it grows.
     *
     * @param options - With `first`, only the first impact of each particle counts.
     * @example
     * for (const [entity, hits] of await emitter.readHitTotals()) console.log(entity.name, hits);
     */
    async readHitTotals({ first = false } = {}): Promise<Map<Entity, number>> {
        const counts = await this.read(({ contacts }) => contacts.readCounts());
        return new Map(first ? counts.firstImpacts : counts.impacts);
    }

    /**
     * Sums those totals over an entity and all that is under it, such as an imported model.
     *
     * @param root - The entity.
     * @param options - As for `readHitTotals`.
     * @example
     * const score = await emitter.readHitTotal(room, { first: true });
     */
    async readHitTotal(root: Entity, { first = false } = {}): Promise<number> {
        const counts = await this.read(({ contacts }) => contacts.readCounts());
        return counts.sumUnder(root, first ? counts.firstImpacts : counts.impacts);
    }

    /**
     * Counts, for the entity of each of `triggers`, the particles that are in it, and their entries since the last reset.
     *
     * @example
     * for (const [entity, { inside, entries }] of await emitter.readTriggers()) console.log(entity.name, inside, entries);
     */
    async readTriggers(): Promise<Map<Entity, TriggerCounts>> {
        return this.read(({ contacts }) => contacts.readTriggers());
    }

    /**
     * Reads back the position and velocity of every living particle.
     *
     * @example
     * const { count, positions } = await emitter.readParticles();
     */
    async readParticles(): Promise<ParticleSnapshot> {
        return this.read(({ reader }) => reader.readParticles());
    }

    /**
     * Measures the share of each `coverage` entity's area that is covered, from 0 to 1.
     *
     * @example
     * const share = (await emitter.readCoverage()).get(door);
     */
    async readCoverage(): Promise<Map<Entity, number>> {
        return this.runtime.ask((runtime) => runtime.readCoverage());
    }

    /**
     * Washes the `coverage` entities clean, whichever emitter coated them.
     *
     * @example
     * restartButton.on('click', () => emitter.clearCoverage());
     */
    clearCoverage(): void {
        this.coats.clear();
    }

    /**
     * Measures the box round the living particles' positions on the GPU. It is null if there are none.
     *
     * @example
     * const box = await emitter.readBounds();
     */
    async readBounds(): Promise<BoundingBox | null> {
        return this.read(({ bounds }) => bounds.read());
    }

    /**
     * Counts the living particles on the GPU, cheaply enough for a live display.
     *
     * @example
     * const { alive, resting } = await emitter.readCounts();
     */
    async readCounts(): Promise<ParticleCounts> {
        return this.read(({ reader }) => reader.readCounts());
    }

    private read<T>(read: (system: ParticleSystem) => Promise<T>): Promise<T> {
        return this.runtime.ask((runtime) => runtime.read(read));
    }
}
