import countShader from '#shaders/particles/count.wgsl';

import { inChunks, runInSlices } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';
import { GpuArray } from '../gpu/gpu-array.js';
import { Kernel } from '../gpu/kernel.js';
import { asFloats } from '../gpu/words.js';

import {
    PARTICLE_DEAD,
    PARTICLE_FLYING,
    PARTICLE_LIFT_SHIFT,
    PARTICLE_LIFT_STEPS,
    PARTICLE_ODD_ORIGIN,
    PARTICLE_PHASE_MASK,
    PARTICLE_RESTING,
    PARTICLE_STUCK,
    PARTICLE_TALLY_LENGTH
} from './particle-layout.js';
import type { ParticlePool } from './particle-pool.js';

/** The most particles in one read, so that no single copy from the GPU is a long task. */
const READ_LENGTH = 2 ** 19;

/** The living particles, the oldest first. */
export interface ParticleSnapshot {
    count: number;

    /** Three floats a particle, in world space. */
    positions: Float32Array;
    velocities: Float32Array;
}

/** `flying` includes sliding; the last three sum to `alive`. */
export interface ParticleCounts {
    alive: number;
    flying: number;
    resting: number;
    stuck: number;
}

function liftOf(flags: number, axis: number): number {
    return ((flags << (27 - 5 * axis - PARTICLE_LIFT_SHIFT)) >> 27) / PARTICLE_LIFT_STEPS;
}

function* gatherLiving(
    runs: Uint32Array[][],
    slots: number,
    origins: Float32Array[],
    radius: number
): SlicedWork<ParticleSnapshot> {
    const positions = new Float32Array(3 * slots);
    const velocities = new Float32Array(3 * slots);
    let count = 0;
    for (const [placeWords, motionWords] of runs) {
        const places = asFloats(placeWords);
        const motions = asFloats(motionWords);
        yield* inChunks(places.length / 4, (from, to) => {
            for (let i = from; i < to; i++) {
                const flags = motionWords[4 * i + 3];
                const phase = flags & PARTICLE_PHASE_MASK;
                if (phase !== PARTICLE_DEAD) {
                    const origin = origins[flags & PARTICLE_ODD_ORIGIN ? 1 : 0];
                    for (let axis = 0; axis < 3; axis++) {
                        positions[3 * count + axis] =
                            origin[axis] + places[4 * i + axis] + radius * liftOf(flags, axis);
                        velocities[3 * count + axis] = motions[4 * i + axis];
                    }
                    count++;
                }
            }
        });
    }
    return { count, positions: positions.subarray(0, 3 * count), velocities: velocities.subarray(0, 3 * count) };
}

/** Reads a pool back, as it is at the call. */
export class ParticleReader {
    private counter: { tallies: GpuArray; kernel: Kernel } | null = null;

    constructor(private readonly pool: ParticlePool) {}

    async readParticles(): Promise<ParticleSnapshot> {
        const { state, ring, origins, radius } = this.pool;
        const { count } = ring;
        const points = origins.points.map((point) => point.slice());
        const reads: Promise<Uint32Array[]>[] = [];
        for (let done = 0; done < count;) {
            const slot = (ring.firstSlot + done) % ring.capacity;
            const length = Math.min(count - done, ring.capacity - slot, READ_LENGTH);
            reads.push(Promise.all([state.read(0, slot, length), state.read(1, slot, length)]));
            done += length;
        }
        return runInSlices(gatherLiving(await Promise.all(reads), count, points, radius));
    }

    async readCounts(): Promise<ParticleCounts> {
        const totals = [0, 0, 0, 0];
        const length = Math.ceil(this.pool.ring.count / PARTICLE_TALLY_LENGTH);
        if (length > 0) {
            const { tallies, kernel } = (this.counter ??= this.createCounter());
            this.pool.bindWindow(kernel);
            kernel.run(0, length);
            (await tallies.read(0, 0, length)).forEach((tally, i) => (totals[i % 4] += tally));
        }
        const [flying, resting, stuck] = [totals[PARTICLE_FLYING], totals[PARTICLE_RESTING], totals[PARTICLE_STUCK]];
        return { alive: flying + resting + stuck, flying, resting, stuck };
    }

    destroy(): void {
        this.counter?.kernel.destroy();
        this.counter?.tallies.destroy();
    }

    private createCounter(): { tallies: GpuArray; kernel: Kernel } {
        const { device, ring } = this.pool;
        const tallies = new GpuArray(device, ['particleTallies'], Math.ceil(ring.capacity / PARTICLE_TALLY_LENGTH));
        return { tallies, kernel: new Kernel('CountParticles', tallies, { main: countShader }) };
    }
}
