import splashShader from '#shaders/particles/emit-splash.wgsl';
import surfaceShader from '#shaders/particles/emit-surface.wgsl';
import emitShader from '#shaders/particles/emit.wgsl';

import { Bounds } from '../../geometry/bounds.js';
import { SwitchedKernel } from '../../gpu/switched-kernel.js';
import type { BodyMask } from '../../grid/body-mask.js';
import type { Splashes } from '../contacts/splash-feeder.js';
import type { EmitterSettings } from '../emitter-settings.js';
import type { ParticleBounds } from '../particle-bounds.js';
import { PARTICLE_FLYING, PARTICLE_NEWBORN } from '../particle-layout.js';
import type { ParticlePool } from '../particle-pool.js';

import type { EmitterPath } from './emitter-path.js';
import { Launch } from './launch.js';
import type { MeshSurface } from './mesh-surface.js';
import type { BirthTaker } from './playback.js';

/** Gives birth to particles ahead of a step. Each has its own moment and pose within it, so none clump. */
export class ParticleSpawner implements BirthTaker {
    private readonly launch: Launch;
    private readonly shapeKernel: SwitchedKernel;
    private readonly surfaceKernel: SwitchedKernel;
    private readonly splashKernel: SwitchedKernel;
    private readonly pose = new Float32Array(9);
    private readonly poseStep = new Float32Array(9);
    private readonly inherited = new Float32Array(3);
    private readonly birthplace = new Bounds();

    /** How much of the stream's next particle is already due. */
    private owed = 0;

    constructor(
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings,
        private readonly ownModel: BodyMask,
        private readonly path: EmitterPath,
        private readonly surface: MeshSurface,
        private readonly bounds: ParticleBounds
    ) {
        this.launch = new Launch(settings);
        this.shapeKernel = new SwitchedKernel('EmitParticles', pool.state, { main: emitShader });
        this.surfaceKernel = new SwitchedKernel('EmitParticles', pool.state, { main: surfaceShader });
        this.splashKernel = new SwitchedKernel('EmitParticles', pool.state, { main: splashShader });
    }

    burst(count: number, time: number): void {
        this.emit(count, time, 0);
    }

    stream(start: number, end: number): void {
        const rate = this.settings.particlesPerSecond;
        const due = this.owed + rate * (end - start);
        // A whole number of steps must give a whole number of particles, whatever the sum rounds to.
        const count = Math.floor(due + 1e-9);
        this.emit(count, start + (1 - this.owed) / rate, 1 / rate);
        this.owed = due - count;
    }

    /** Only the GPU knows how many there are, so each that there might be takes a slot. */
    splash({ log, count, each, contacts }: Splashes, time: number): void {
        const { splashKernel: kernel, pool } = this;
        pool.origins.follow(contacts.pool.origins.current, pool.ring);
        log.bind(kernel);
        kernel.setParameter('splashCount', each);
        kernel.setParameter('splashInherited', this.settings.inheritVelocity);
        kernel.setParameter('splashStep', contacts.seconds);
        this.giveBirth(kernel, count * each, time, 0, 0);
    }

    reset(): void {
        this.owed = 0;
    }

    destroy(): void {
        this.shapeKernel.destroy();
        this.surfaceKernel.destroy();
        this.splashKernel.destroy();
    }

    private emit(wanted: number, firstTime: number, interval: number): void {
        const fromMesh = this.settings.emitterShape === 'mesh';
        if (wanted < 1 || (fromMesh && this.surface.empty)) {
            return;
        }
        this.pool.origins.follow(this.path.to, this.pool.ring);

        // Those that their own batch would overwrite are never made.
        const time = firstTime + Math.max(wanted - this.pool.ring.capacity, 0) * interval;
        const kernel = fromMesh ? this.placeOnSurface(time, interval) : this.placeOnPath(time, interval);
        this.giveBirth(kernel, wanted, time, interval, this.ownModel.parts.length > 0 ? PARTICLE_NEWBORN : 0);
        this.reportBirths(wanted, fromMesh);
    }

    private giveBirth(kernel: SwitchedKernel, wanted: number, time: number, interval: number, flags: number): void {
        const { pool } = this;
        const { ring, origins, clock } = pool;
        if (ring.count === 0) {
            pool.traitSeed = Math.imul(this.settings.seed, 0x2c1b3c6d) >>> 0;
        }
        const count = Math.min(wanted, ring.capacity);
        ring.add(wanted, clock + time + (count - 1) * interval);
        const serial = ring.next - count;

        origins.bind(kernel);
        this.launch.bind(kernel);
        kernel.setParameter('emitTime', time);
        kernel.setParameter('emitInterval', interval);
        kernel.setParameter('emitFirstSlot', serial % ring.capacity);
        kernel.setParameter('emitCapacity', ring.capacity);
        kernel.setParameter('emitFirstSerial', serial >>> 0);
        kernel.setParameter('emitFlags', PARTICLE_FLYING | flags | origins.flag);
        kernel.run(serial % ring.capacity, count);
    }

    private reportBirths(count: number, fromMesh: boolean): void {
        const { birthplace, settings } = this;
        const { from, to, velocity } = this.path;
        const { reach } = this.launch;
        for (let axis = 0; axis < 3; axis++) {
            birthplace.min[axis] = Math.min(from[axis], to[axis]) - reach;
            birthplace.max[axis] = Math.max(from[axis], to[axis]) + reach;
        }
        const carried = fromMesh ? this.surface.measure(birthplace) : Math.hypot(velocity[0], velocity[1], velocity[2]);
        const speed = Math.abs(settings.speed) * (1 + settings.speedVariation) + settings.inheritVelocity * carried;
        this.bounds.noteBirths(count, birthplace, speed);
    }

    private placeOnPath(time: number, interval: number): SwitchedKernel {
        const { shapeKernel: kernel, pose, poseStep, inherited } = this;
        const { from, to, seconds, velocity } = this.path;
        for (let i = 0; i < pose.length; i++) {
            const perSecond = (to[i] - from[i]) / seconds;
            pose[i] = from[i] + perSecond * time - (this.pool.origins.current[i] ?? 0);
            poseStep[i] = perSecond * interval;
        }
        for (let axis = 0; axis < 3; axis++) {
            inherited[axis] = this.settings.inheritVelocity * velocity[axis];
        }
        kernel.setParameter('emitPose', pose);
        kernel.setParameter('emitPoseStep', poseStep);
        kernel.setParameter('emitInherited', inherited);
        return kernel;
    }

    private placeOnSurface(time: number, interval: number): SwitchedKernel {
        const { fromShare, toShare, seconds } = this.path;
        const perSecond = (toShare - fromShare) / seconds;
        this.surface.bind(
            this.surfaceKernel,
            this.pool.origins.current,
            fromShare + perSecond * time,
            perSecond * interval
        );
        return this.surfaceKernel;
    }
}
