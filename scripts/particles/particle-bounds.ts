import { BoundingBox } from 'playcanvas';
import type { CameraComponent, GraphNode } from 'playcanvas';

import measureShader from '#shaders/particles/measure.wgsl';

import { Bounds } from '../geometry/bounds.js';
import { GpuArray } from '../gpu/gpu-array.js';
import { Kernel } from '../gpu/kernel.js';
import { asFloats } from '../gpu/words.js';
import type { GridScene } from '../grid/grid-scene.js';

import { BoundsForecast } from './bounds-forecast.js';
import type { EmitterSettings } from './emitter-settings.js';
import { PARTICLE_TALLY_LENGTH } from './particle-layout.js';
import type { ParticlePool } from './particle-pool.js';
import { longestLife } from './particle-traits.js';

/** In seconds. A forecast grows with the square of its age. */
const MEASURING_INTERVAL = 0.25;

/** Covers the rounding of a position to float32, as a share of its distance from the world's origin. */
const ROUNDING = 1e-6;

const region = /* @__PURE__ */ new Bounds();
const box = /* @__PURE__ */ new BoundingBox();

function toBox(out: BoundingBox, bounds: Bounds): BoundingBox {
    out.center.set(bounds.centre(0), bounds.centre(1), bounds.centre(2));
    out.halfExtents.set(bounds.extent(0) / 2, bounds.extent(1) / 2, bounds.extent(2) / 2);
    return out;
}

/**
 * Where a pool's particles can be. Only the GPU knows where they are, and its answer comes late, so culling goes by a
 * forecast from the last answer that cannot be too small. It is asked only when the answer could save a draw.
 */
export class ParticleBounds {
    private readonly disturbed = new Bounds();
    private current = new BoundsForecast();

    /** What has happened since the measurement that is under way. */
    private next = new BoundsForecast();
    private measuring = false;

    /** The greatest speed that any particle was born with, and that any can have gained. They bound a trail. */
    private fastestBirth = 0;
    private greatestGain = 0;

    /** The serial number after the last birth that was reported. */
    private accounted = 0;
    private measurer: { boxes: GpuArray; kernel: Kernel } | null = null;

    constructor(
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings,
        private readonly scene: GridScene,
        private readonly emitter: GraphNode
    ) {
        scene.disturbanceWatchers.add(this.disturbed);
    }

    /** Call after adding particles to the ring. Births that are not reported turn culling off until they are measured. */
    noteBirths(count: number, place: Bounds, speed: number): void {
        this.accounted += count;
        this.fastestBirth = Math.max(this.fastestBirth, speed);
        this.current.include(place, speed);
        this.next.include(place, speed);
    }

    /** Call after each step, with the most that forces can have accelerated a particle. */
    noteStep(seconds: number, acceleration: number, collides: boolean): void {
        const { current, next, disturbed } = this;
        if (collides) {
            this.scene.addMotion(disturbed);
        } else {
            disturbed.clear();
        }
        current.advance(seconds, acceleration, disturbed, this.accounted !== this.pool.ring.next);
        next.advance(seconds, acceleration, disturbed, this.accounted !== this.pool.ring.next);
        disturbed.clear();
        this.accounted = this.pool.ring.next;
        this.greatestGain = Math.max(this.greatestGain, acceleration * longestLife(this.settings));
        if (this.pool.ring.count === 0) {
            this.reset();
        }
    }

    reset(): void {
        this.current.clear();
        this.accounted = this.pool.ring.next;
        this.fastestBirth = this.greatestGain = 0;
    }

    /** @param reach - How far a particle's billboard or mesh reaches from it. */
    mayBeSeen(camera: CameraComponent, reach: number): boolean {
        const { current } = this;
        const { frustum } = camera;
        const position = this.emitter.getPosition();
        if (!camera.frustumCulling || frustum.containsPoint(position)) {
            return true;
        }
        if (current.sure && this.accounted === this.pool.ring.next) {
            const { stretch, trailLength } = this.settings;
            const behind = stretch * current.topSpeed + trailLength * (this.fastestBirth + this.greatestGain);
            current.predict(region, reach + behind + 4 * this.pool.radius + ROUNDING * position.length());
            if (region.empty || !frustum.containsAabb(toBox(box, region))) {
                return false;
            }
        }
        if (!this.measuring && current.age >= MEASURING_INTERVAL) {
            this.renew();
        }
        return true;
    }

    /** The box round the living particles' positions, or null if there are none. */
    async read(): Promise<BoundingBox | null> {
        const { bounds } = await this.measure();
        return bounds.empty ? null : toBox(new BoundingBox(), bounds);
    }

    destroy(): void {
        this.scene.disturbanceWatchers.delete(this.disturbed);
        this.measurer?.kernel.destroy();
        this.measurer?.boxes.destroy();
    }

    private renew(): void {
        this.measuring = true;
        this.next.clear();
        const adopt = ({ bounds, speed }: { bounds: Bounds; speed: number }): void => {
            this.next.include(bounds, speed);
            [this.current, this.next] = [this.next, this.current];
        };
        // If the read fails, as when the device is lost, the old forecast still holds.
        this.measure()
            .then(adopt, () => null)
            .finally(() => (this.measuring = false));
    }

    private async measure(): Promise<{ bounds: Bounds; speed: number }> {
        const result = { bounds: new Bounds(), speed: 0 };
        const length = Math.ceil(this.pool.ring.count / PARTICLE_TALLY_LENGTH);
        if (length > 0) {
            const { boxes, kernel } = (this.measurer ??= this.createMeasurer());
            this.pool.bindWindow(kernel);
            kernel.run(0, length);
            const words = await Promise.all([boxes.read(0, 0, length), boxes.read(1, 0, length)]);
            const [lows, highs] = words.map(asFloats);
            for (let at = 0; at < 4 * length; at += 4) {
                if (lows[at] <= highs[at]) {
                    result.bounds.addPoint(lows[at], lows[at + 1], lows[at + 2]);
                    result.bounds.addPoint(highs[at], highs[at + 1], highs[at + 2]);
                    result.speed = Math.max(result.speed, lows[at + 3]);
                }
            }
        }
        return result;
    }

    private createMeasurer(): { boxes: GpuArray; kernel: Kernel } {
        const { device, ring } = this.pool;
        const length = Math.ceil(ring.capacity / PARTICLE_TALLY_LENGTH);
        const boxes = new GpuArray(device, ['measureLows', 'measureHighs'], length);
        return { boxes, kernel: new Kernel('MeasureParticles', boxes, { main: measureShader }) };
    }
}
