import emitShader from '#shaders/particles/emit.wgsl';

import { Kernel } from '../gpu/kernel.js';
import type { BodyMask } from '../grid/body-mask.js';

import type { EmitterPose } from './emitter-pose.js';
import type { EmitterSettings } from './emitter-settings.js';
import { PARTICLE_FLYING, PARTICLE_NEWBORN } from './particle-layout.js';
import type { ParticlePool } from './particle-pool.js';

/** Gives birth to particles ahead of a step. Each has its own moment and pose within it, so none clump. */
export class ParticleSpawner {
    private readonly kernel: Kernel;
    private readonly pose = new Float32Array(9);
    private readonly poseStep = new Float32Array(9);

    /** How much of the stream's next particle is already due. */
    private owed = 0;

    constructor(
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings,
        private readonly ownModel: BodyMask
    ) {
        this.kernel = new Kernel('EmitParticles', pool.state, { main: emitShader });
    }

    /** All are born as the step begins. */
    burst(count: number, pose: EmitterPose): void {
        this.emit(count, 0, 0, pose, pose, 1);
    }

    /** The steady stream during a step in which the emitter moves from one pose to another. */
    stream(step: number, from: EmitterPose, to: EmitterPose): void {
        const rate = this.settings.particlesPerSecond;
        const due = this.owed + rate * step;
        // A whole number of steps must give a whole number of particles, whatever the sum rounds to.
        const count = Math.floor(due + 1e-9);
        if (count > 0) {
            this.emit(count, (1 - this.owed) / rate, 1 / rate, from, to, step);
        }
        this.owed = due - count;
    }

    reset(): void {
        this.owed = 0;
    }

    destroy(): void {
        this.kernel.destroy();
    }

    private emit(
        wanted: number,
        firstTime: number,
        interval: number,
        from: EmitterPose,
        to: EmitterPose,
        step: number
    ): void {
        const { kernel, settings, pose, poseStep } = this;
        const { ring, origins, clock } = this.pool;
        origins.follow(to, ring);
        if (ring.count === 0) {
            this.pool.traitSeed = Math.imul(settings.seed, 0x2c1b3c6d) >>> 0;
        }

        // Those that their own batch would overwrite are never made.
        const count = Math.min(wanted, ring.capacity);
        const time = firstTime + (wanted - count) * interval;
        ring.add(wanted, clock + time + (count - 1) * interval);
        const serial = ring.next - count;

        for (let i = 0; i < pose.length; i++) {
            const perSecond = (to[i] - from[i]) / step;
            pose[i] = from[i] + perSecond * time - (origins.current[i] ?? 0);
            poseStep[i] = perSecond * interval;
        }
        origins.bind(kernel);
        kernel.setParameter('emitPose', pose);
        kernel.setParameter('emitPoseStep', poseStep);
        kernel.setParameter('emitTime', time);
        kernel.setParameter('emitInterval', interval);
        kernel.setParameter('emitFirstSlot', serial % ring.capacity);
        kernel.setParameter('emitCapacity', ring.capacity);
        kernel.setParameter('emitFirstSerial', serial >>> 0);
        kernel.setParameter('emitSeed', settings.seed >>> 0);
        const newborn = this.ownModel.parts.length > 0 ? PARTICLE_NEWBORN : 0;
        kernel.setParameter('emitFlags', PARTICLE_FLYING | newborn | origins.flag);
        kernel.setParameter('emitSpeed', settings.speed);
        kernel.setParameter('emitSpeedVariation', settings.speedVariation);
        kernel.setParameter('emitConeHeight', 2 * Math.sin((settings.spreadAngle * Math.PI) / 720) ** 2);
        kernel.run(serial % ring.capacity, count);
    }
}
