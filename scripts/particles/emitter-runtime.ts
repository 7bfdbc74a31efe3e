import type { EventHandle } from 'playcanvas';

import { FrameSchedule, STAGE_DRAWABLES, STAGE_SIMULATION } from '../gpu/frame-schedule.js';
import type { Reporter } from '../gpu/reporter.js';
import { collisionScene } from '../grid/collision-scene.js';
import type { GridScene } from '../grid/grid-scene.js';

import { UNUSABLE_POSE, createPose, isUsable, readPose } from './emitter-pose.js';
import { createSettings, readSettings } from './emitter-settings.js';
import type { EmitterAttributes } from './emitter-settings.js';
import { ParticlePool } from './particle-pool.js';
import type { ParticleReader } from './particle-reader.js';
import { ParticleSystem } from './particle-system.js';
import type { Burst } from './particle-system.js';

/** In seconds. A short wait for a grid is made up, like a slow frame; the rest of a long one is a pause. */
const LONGEST_CATCH_UP = 0.1;

/** An enabled GpuParticleEmitter: decides when its particles advance, and by how much. */
export class EmitterRuntime {
    private readonly scene: GridScene;
    private readonly settings = createSettings();
    private readonly bursts: Burst[] = [];
    private readonly unschedule: (() => void)[];
    private readonly onUpdate: EventHandle;
    private system: ParticleSystem | null = null;
    private failure: Error | null = null;
    private secondsOwed = 0;
    private destroyed = false;

    constructor(
        private readonly host: EmitterAttributes,
        private readonly reporter: Reporter
    ) {
        this.scene = collisionScene(host.app);
        this.onUpdate = host.app.on('update', (seconds: number) => (this.secondsOwed += seconds > 0 ? seconds : 0));
        const schedule = FrameSchedule.of(host.app);
        this.unschedule = [
            schedule.add(STAGE_DRAWABLES, () => this.fitCapacity()),
            schedule.add(STAGE_SIMULATION, () => this.advance())
        ];
    }

    burst(count: number): void {
        const pose = readPose(createPose(), this.host.entity);
        if (!Number.isFinite(count) || count < 0) {
            this.reporter.warn(`burst(${count}) does nothing. Pass a number of particles, 0 or more.`, 'burst');
        } else if (!isUsable(pose)) {
            this.reporter.warn(UNUSABLE_POSE);
        } else if (count >= 1) {
            this.bursts.push({ count: Math.floor(count), pose });
        }
    }

    teleport(): void {
        this.system?.forgetPose();
    }

    reset(): void {
        this.bursts.length = 0;
        this.secondsOwed = 0;
        this.system?.reset();
    }

    /** Reads the particles once they have caught up with every frame and burst so far. */
    read<T>(read: (reader: ParticleReader) => Promise<T>): Promise<T> {
        return this.scene.whenReady(false, () => {
            if (this.destroyed) {
                throw this.reporter.error('it was disabled or destroyed before it could answer.');
            }
            this.fitCapacity();
            this.advance();
            if (!this.system) {
                throw this.failure;
            }
            return read(this.system.reader);
        });
    }

    destroy(): void {
        this.destroyed = true;
        this.onUpdate.off();
        this.unschedule.forEach((remove) => remove());
        this.system?.destroy();
    }

    private advance(): void {
        const { host, bursts, system } = this;
        readSettings(this.settings, host, this.reporter);

        // While a grid is being built particles would pass through what is missing, so they wait.
        if (system && host.collide && !this.scene.ready) {
            this.secondsOwed = Math.min(this.secondsOwed, LONGEST_CATCH_UP);
            return;
        }
        for (const { count } of bursts) {
            if (system && count > system.capacity) {
                this.reporter.warn(
                    `burst(${count}) makes only ${system.capacity} particles. Raise numParticles.`,
                    'burst size'
                );
            }
        }
        system?.advance(this.secondsOwed, bursts);
        this.secondsOwed = 0;
        bursts.length = 0;
    }

    private fitCapacity(): void {
        const { host } = this;
        const capacity = Math.floor(host.numParticles);
        if (this.system?.capacity !== capacity) {
            this.system?.destroy();
            this.system = null;
            const most = ParticlePool.maxCapacity(host.app.graphicsDevice);
            if (capacity >= 1 && capacity <= most) {
                this.system = new ParticleSystem(host, this.settings, this.reporter, this.scene, capacity);
            } else {
                this.failure = this.reporter.fail(
                    `numParticles is ${host.numParticles}, which this device cannot hold. Set it from 1 to ${most}.`
                );
            }
        }
    }
}
