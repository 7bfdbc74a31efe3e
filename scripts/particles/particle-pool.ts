import type { GraphicsDevice } from 'playcanvas';

import type { BindingTarget } from '../gpu/bindings.js';
import { GpuArray } from '../gpu/gpu-array.js';

import { ParticleOrigins } from './particle-origins.js';
import { ParticleRing } from './particle-ring.js';

const MAX_CAPACITY = 8_000_000;

/** An emitter's particles: their state on the GPU, and what the CPU must know to find it. */
export class ParticlePool {
    static maxCapacity(device: GraphicsDevice): number {
        return Math.min(GpuArray.maxLength(device), MAX_CAPACITY);
    }

    readonly state: GpuArray;
    readonly ring: ParticleRing;
    readonly origins = new ParticleOrigins();

    /** Seconds simulated. */
    clock = 0;

    /** How far from the surfaces that it last touched a particle is drawn and reported. */
    radius = 0;

    /** Chooses each slot's life, size and spin. It changes only while no particle is alive. */
    traitSeed = 0;

    constructor(
        readonly device: GraphicsDevice,
        capacity: number
    ) {
        this.state = new GpuArray(device, ['particlePlaces', 'particleMotions'], capacity);
        this.ring = new ParticleRing(capacity);
    }

    /** Supplies shaders/particles/window.wgsl. */
    bindWindow(target: BindingTarget): void {
        this.state.bind(target);
        this.origins.bind(target);
        target.setParameter('particleFirst', this.ring.firstSlot);
        target.setParameter('particleCount', this.ring.count);
        target.setParameter('particleCapacity', this.ring.capacity);
        target.setParameter('particleRadius', this.radius);
    }

    destroy(): void {
        this.state.destroy();
    }
}
