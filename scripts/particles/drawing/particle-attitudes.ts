import { math } from 'playcanvas';

import recordShader from '#shaders/particles/drawing/attitude-record.wgsl';

import { GpuArray } from '../../gpu/gpu-array.js';
import { Kernel } from '../../gpu/kernel.js';
import type { SwitchedTarget } from '../../gpu/switched-kernel.js';
import type { EmitterSettings } from '../emitter-settings.js';
import type { ParticlePool } from '../particle-pool.js';

/**
 * How particles are turned. Supplies attitude.wgsl. One that comes to rest must keep its angle and heading, for which
 * its own 32 bytes have no room, so those that can are followed in an array of their own.
 */
export class ParticleAttitudes {
    private readonly angles = new Float32Array(4);
    private recorder: { records: GpuArray; kernel: Kernel } | null = null;

    constructor(
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings
    ) {}

    /** Call after births, with the length of the step to come. */
    record(seconds: number, canRest: boolean): void {
        const { pool } = this;
        const { spin, spinSpread, alignToMotion } = this.settings;
        if (!canRest || !(spin || spinSpread || alignToMotion)) {
            this.destroy();
            return;
        }
        const { kernel } = (this.recorder ??= this.createRecorder());
        pool.bindWindow(kernel);
        kernel.setParameter('attitudeStep', seconds);
        kernel.run(pool.ring.firstSlot, pool.ring.count);
    }

    bind(target: SwitchedTarget): void {
        const { angles, recorder } = this;
        const { startAngle, startAngleSpread, spin, spinSpread, alignToMotion, stretch } = this.settings;
        angles[0] = startAngle * math.DEG_TO_RAD;
        angles[1] = startAngleSpread * math.DEG_TO_RAD;
        angles[2] = spin * math.DEG_TO_RAD;
        angles[3] = spinSpread * math.DEG_TO_RAD;
        target.setSwitch('attitudeTurns', angles.some(Boolean));
        target.setSwitch('attitudeFollowsMotion', alignToMotion || stretch > 0);
        target.setSwitch('attitudeIsRecorded', recorder !== null);
        // WebGPU wants even an array that is not read to be bound.
        target.setParameter('attitudeRecords', (recorder?.records ?? this.pool.state).resources[0]);
        target.setParameter('attitudeAngles', angles);
        target.setParameter('attitudeStretch', stretch);
    }

    destroy(): void {
        this.recorder?.kernel.destroy();
        this.recorder?.records.destroy();
        this.recorder = null;
    }

    private createRecorder(): { records: GpuArray; kernel: Kernel } {
        const records = new GpuArray(this.pool.device, ['attitudeRecords'], this.pool.ring.capacity);
        return { records, kernel: new Kernel('TurnParticles', records, { main: recordShader, updates: true }) };
    }
}
