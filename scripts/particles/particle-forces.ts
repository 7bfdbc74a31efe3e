import { isActive } from '../gpu/read-values.js';
import type { SwitchedTarget } from '../gpu/switched-kernel.js';

import { POSE_UP, createPose, isUsable, readPose } from './emitter-pose.js';
import type { EmitterSettings } from './emitter-settings.js';
import { FORCE_FIELD_VECTORS } from './particle-layout.js';
import type { ParticlePool } from './particle-pool.js';
import { bindTraits } from './particle-traits.js';

/** How fast each set of waves travels. No two are in a simple ratio, so the turbulence does not repeat. */
const WAVE_SPEEDS = [0.31, -0.43, 0.59, -0.83];

/** The most that the turbulence can reach, as a multiple of its root mean square. */
const TURBULENCE_PEAK = 2.7;

const fieldPose = /* @__PURE__ */ createPose();

/** What acts on a pool's particles in flight. Supplies all of shaders/particles/flight.wgsl but the origins. */
export class ParticleForces {
    /** Whether the last `update` found forces that differ from those before it, so that sleepers should wake. */
    changed = false;

    /** Gravity, and drag times the wind. */
    readonly steady = new Float32Array(3);

    private readonly turbulence = new Float32Array(2);
    private readonly phases = new Float32Array(4);
    private readonly fields = new Float32Array(4 * FORCE_FIELD_VECTORS);
    private fieldCount = 0;
    private seconds = 0;

    constructor(
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings
    ) {}

    /** No particle is accelerated by more, drag apart. */
    get strongest(): number {
        const { steady, fields } = this;
        let sum = Math.hypot(steady[0], steady[1], steady[2]) + TURBULENCE_PEAK * this.turbulence[0];
        for (let at = 4; at < 8 * this.fieldCount; at += 8) {
            sum += Math.hypot(fields[at], fields[at + 1], fields[at + 2], fields[at + 3]);
        }
        return sum;
    }

    /** Call once before each step, with its length. */
    update(seconds: number): void {
        const { gravity, drag, wind, turbulence, turbulenceSize, turbulenceSpeed } = this.settings;
        this.seconds = seconds;
        this.changed = false;
        for (let axis = 0; axis < 3; axis++) {
            this.note(this.steady, axis, gravity[axis] + drag * wind[axis]);
        }
        // Its strength wakes sleepers, but not its drift, or none would ever rest.
        this.note(this.turbulence, 0, turbulence);
        this.turbulence[1] = 1 / turbulenceSize;
        for (let i = 0; i < WAVE_SPEEDS.length; i++) {
            this.phases[i] = (this.phases[i] + WAVE_SPEEDS[i] * turbulenceSpeed * seconds) % 1;
        }
        this.updateFields();
    }

    /** Starts the turbulence again from the same state. */
    reset(): void {
        this.phases.fill(0);
    }

    bind(kernel: SwitchedTarget): void {
        bindTraits(kernel, this.settings, this.pool);
        kernel.setSwitch('forceHasTurbulence', this.turbulence[0] > 0);
        kernel.setSwitch('forceHasFields', this.fieldCount > 0);
        kernel.setParameter('particleStep', this.seconds);
        kernel.setParameter('particleDrag', this.settings.drag);
        kernel.setParameter('forceSteady', this.steady);
        kernel.setParameter('forceTurbulence', this.turbulence);
        kernel.setParameter('forceTurbulencePhases', this.phases);
        kernel.setParameter('forceFields[0]', this.fields);
        kernel.setParameter('forceFieldCount', this.fieldCount);
    }

    private updateFields(): void {
        const { fields } = this;
        let count = 0;
        for (const { entity, pull = 0, swirl = 0, radius = 0 } of this.settings.forceFields) {
            if (isActive(entity) && isUsable(readPose(fieldPose, entity))) {
                const at = 8 * count++;
                for (let axis = 0; axis < 3; axis++) {
                    this.note(fields, at + axis, fieldPose[axis]);
                    this.note(fields, at + 4 + axis, swirl * fieldPose[POSE_UP + axis]);
                }
                this.note(fields, at + 3, radius > 0 ? Math.min(1 / radius ** 2, 1e20) : 0);
                this.note(fields, at + 7, pull);
            }
        }
        this.changed ||= count !== this.fieldCount;
        this.fieldCount = count;
    }

    private note(values: Float32Array, index: number, value: number): void {
        this.changed ||= values[index] !== Math.fround(value);
        values[index] = value;
    }
}
