import recordShader from '#shaders/particles/drawing/trail-record.wgsl';

import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { Kernel } from '../../gpu/kernel.js';
import type { EmitterSettings } from '../emitter-settings.js';
import type { ParticlePool } from '../particle-pool.js';

import { TRAIL_MOST_POINTS } from './drawing-layout.js';

/** Where a pool's particles have been, at a few past moments and at birth. Supplies trail.wgsl. */
export class TrailHistory {
    /** The most segments that a pool's trails can have on its device. */
    static mostSegments({ device, ring }: ParticlePool): number {
        return Math.floor(GpuArray.maxLength(device) / ring.capacity) - 2;
    }

    private readonly places: GpuArray;
    private readonly kernel: Kernel;

    /** When each row was recorded. They are reused in turn. */
    private readonly times: Float64Array;
    private readonly moments = new Float32Array(4 * TRAIL_MOST_POINTS);
    private readonly shape = new Float32Array(2);
    private recorded = 0;

    /** The serial number of the first particle whose birthplace is not yet known. */
    private nextBirth = 0;

    constructor(
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings,
        readonly segments: number
    ) {
        this.times = new Float64Array(segments + 1);
        this.places = new GpuArray(pool.device, ['trailPlaces'], (segments + 2) * pool.ring.capacity);
        this.kernel = new Kernel('RecordTrails', this.places, { main: recordShader });
    }

    /** Call after births, and before the step that moves them. */
    record(): void {
        const { times, segments } = this;
        const { ring, clock } = this.pool;
        this.copy(times.length, Math.max(this.nextBirth, ring.oldest));
        this.nextBirth = ring.next;

        const latest = this.recorded > 0 ? times[(this.recorded - 1) % times.length] : -Infinity;
        if (clock - latest >= (0.999 * this.settings.trailLength) / segments) {
            const row = this.recorded++ % times.length;
            times[row] = clock;
            this.copy(row, ring.oldest);
        }
    }

    reset(): void {
        this.recorded = this.nextBirth = 0;
    }

    bind(target: BindingTarget): void {
        const { times, moments, shape } = this;
        shape[0] = this.settings.trailLength;
        shape[1] = this.settings.trailWidth;
        let last = 0;
        while (last < Math.min(this.recorded, times.length) && moments[4 * last] < shape[0]) {
            const row = (this.recorded - ++last) % times.length;
            moments[4 * last] = this.pool.clock - times[row];
            moments[4 * last + 1] = row;
        }
        this.places.bind(target);
        target.setParameter('trailBirthRow', times.length);
        target.setParameter('trailMoments[0]', moments);
        target.setParameter('trailLastMoment', last);
        target.setParameter('trailShape', shape);
    }

    destroy(): void {
        this.kernel.destroy();
        this.places.destroy();
    }

    /** Copies the positions of the particles from a serial number on. */
    private copy(row: number, firstSerial: number): void {
        const { kernel } = this;
        const { capacity, next } = this.pool.ring;
        const first = firstSerial % capacity;
        const unwrapped = Math.min(next - firstSerial, capacity - first);
        kernel.setParameter('particlePlaces', this.pool.state.resources[0]);
        kernel.setParameter('trailRowStart', row * capacity);
        kernel.run(row * capacity + first, unwrapped);
        kernel.run(row * capacity, next - firstSerial - unwrapped);
    }
}
