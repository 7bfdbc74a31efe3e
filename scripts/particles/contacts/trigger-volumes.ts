import type { Entity } from 'playcanvas';

import insideShader from '#shaders/particles/contacts/count-inside.wgsl';

import { createAffine, invertAffine, worldAffine } from '../../geometry/affine.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { isActive } from '../../gpu/read-values.js';
import { SwitchedKernel } from '../../gpu/switched-kernel.js';
import type { SwitchedTarget } from '../../gpu/switched-kernel.js';
import type { EmitterSettings } from '../emitter-settings.js';
import type { ParticlePool } from '../particle-pool.js';

import { CONTACT_RUN, TRIGGER_LIMIT, TRIGGER_VECTORS } from './contact-layout.js';

const POSE_FLOATS = 12;

const localToWorld = /* @__PURE__ */ createAffine();
const worldToLocal = /* @__PURE__ */ createAffine();

/** An emitter's trigger boxes and spheres. Supplies shaders/particles/contacts/triggers.wgsl. */
export class TriggerVolumes {
    /** The entity of each. A change makes a new array, so one that is kept stays true to its moment. */
    entities: readonly (Entity | null)[] = [];

    private readonly rows = new Float32Array(4 * TRIGGER_VECTORS);
    private enabled = 0;
    private round = 0;
    private counter: { counts: GpuArray; kernel: SwitchedKernel } | null = null;

    constructor(
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings
    ) {}

    /** Catches up with the scene. */
    update(): void {
        const { triggers } = this.settings;
        const { entities, rows } = this;
        let [enabled, round, same] = [0, 0, triggers.length === entities.length];
        for (let i = 0; i < triggers.length; i++) {
            const { entity, shape } = triggers[i];
            const at = 2 * POSE_FLOATS * i;
            same &&= entity === entities[i];
            round |= Number(shape === 'sphere') << i;
            enabled |= Number(isActive(entity) && this.readPose(entity, at)) << i;
            if (entity !== entities[i] || !(this.enabled & (1 << i))) {
                // One that has just appeared has not caught what was already there.
                rows.copyWithin(at + POSE_FLOATS, at, at + POSE_FLOATS);
            }
        }
        this.entities = same ? entities : triggers.map(({ entity }) => entity);
        this.enabled = enabled;
        this.round = round;
    }

    /** Call after each step. */
    commit(): void {
        for (let at = 0; at < 2 * POSE_FLOATS * this.entities.length; at += 2 * POSE_FLOATS) {
            this.rows.copyWithin(at + POSE_FLOATS, at, at + POSE_FLOATS);
        }
    }

    bind(kernel: SwitchedTarget): void {
        kernel.setSwitch('triggersExist', this.entities.length > 0);
        kernel.setParameter('triggerRows[0]', this.rows);
        kernel.setParameter('triggerCount', this.entities.length);
        kernel.setParameter('triggersEnabled', this.enabled);
        kernel.setParameter('triggersRound', this.round);
    }

    /** How many living particles are in each. */
    async readOccupants(): Promise<number[]> {
        const totals = this.entities.map(() => 0);
        const runs = Math.ceil(this.pool.ring.count / CONTACT_RUN);
        if (runs > 0 && totals.length > 0) {
            const { counts, kernel } = (this.counter ??= this.createCounter());
            this.pool.bindWindow(kernel);
            this.bind(kernel);
            kernel.run(0, runs);
            const { buffer, byteOffset, byteLength } = await counts.read(0, 0, runs);
            const bytes = new Uint8Array(buffer, byteOffset, byteLength);
            for (let at = 0; at < byteLength; at += TRIGGER_LIMIT) {
                totals.forEach((_, i) => (totals[i] += bytes[at + i]));
            }
        }
        return totals;
    }

    destroy(): void {
        this.counter?.kernel.destroy();
        this.counter?.counts.destroy();
    }

    /** Returns false for one that has no volume, or is not finite. */
    private readPose(entity: Entity, at: number): boolean {
        invertAffine(worldToLocal, worldAffine(localToWorld, entity));
        let sum = 0;
        for (let i = 0; i < POSE_FLOATS; i++) {
            const [row, column] = [i >> 2, i & 3];
            this.rows[at + i] = column < 3 ? worldToLocal[3 * column + row] : localToWorld[9 + row];
            sum += this.rows[at + i];
        }
        return Number.isFinite(sum);
    }

    private createCounter(): { counts: GpuArray; kernel: SwitchedKernel } {
        const { device, ring } = this.pool;
        const counts = new GpuArray(device, ['triggerOccupants'], Math.ceil(ring.capacity / CONTACT_RUN), false);
        return { counts, kernel: new SwitchedKernel('CountInTriggers', counts, { main: insideShader }) };
    }
}
