import { visitMeshes } from '../geometry/mesh-source.js';
import type { Reporter } from '../gpu/reporter.js';
import { BodyMask } from '../grid/body-mask.js';
import type { GridScene } from '../grid/grid-scene.js';

import { UNUSABLE_POSE, blendPoses, canBlend, createPose, isUsable, readPose } from './emitter-pose.js';
import type { EmitterPose } from './emitter-pose.js';
import type { EmitterAttributes, EmitterSettings } from './emitter-settings.js';
import { ParticleForces } from './particle-forces.js';
import { ParticlePool } from './particle-pool.js';
import { ParticleReader } from './particle-reader.js';
import { ParticleRenderer } from './particle-renderer.js';
import { ParticleSpawner } from './particle-spawner.js';
import { LONGEST_STEP, ParticleStepper } from './particle-stepper.js';

/** After a longer hitch the steps grow instead, so that catching up cannot cause the next one. */
const MAX_STEPS_A_FRAME = 8;

export interface Burst {
    count: number;
    pose: EmitterPose;
}

/** A fixed number of particles, and the jobs that make, move, draw and read them. */
export class ParticleSystem {
    readonly reader: ParticleReader;

    private readonly pool: ParticlePool;
    private readonly ownModel: BodyMask;
    private readonly spawner: ParticleSpawner;
    private readonly forces: ParticleForces;
    private readonly stepper: ParticleStepper;
    private readonly renderer: ParticleRenderer;
    private readonly lastPose = createPose();
    private readonly pose = createPose();
    private readonly stepStart = createPose();
    private readonly stepEnd = createPose();

    constructor(
        private readonly host: EmitterAttributes,
        private readonly settings: EmitterSettings,
        private readonly reporter: Reporter,
        scene: GridScene,
        readonly capacity: number
    ) {
        this.pool = new ParticlePool(host.app.graphicsDevice, capacity);
        this.ownModel = new BodyMask(scene, (visit) => {
            visitMeshes(host.entity, visit);
            for (const entity of settings.ignore) {
                if (entity) {
                    visitMeshes(entity, visit);
                }
            }
        });
        this.spawner = new ParticleSpawner(this.pool, settings, this.ownModel);
        this.forces = new ParticleForces(this.pool, settings);
        this.stepper = new ParticleStepper(this.pool, settings, scene, this.ownModel, this.forces);
        this.renderer = new ParticleRenderer(host.app, host.entity, this.pool);
        this.reader = new ParticleReader(this.pool);
    }

    /** The next births start from where the emitter is then, and not along the way there. */
    forgetPose(): void {
        this.lastPose.fill(NaN);
    }

    advance(seconds: number, bursts: readonly Burst[]): void {
        const { pose, lastPose, stepStart, stepEnd } = this;
        this.ownModel.update();
        readPose(pose, this.host.entity);
        if (!isUsable(pose)) {
            this.reporter.warn(UNUSABLE_POSE);
        }
        if (!canBlend(lastPose, pose)) {
            lastPose.set(pose);
        }
        for (const burst of bursts) {
            this.spawner.burst(burst.count, burst.pose);
        }

        // The allowance keeps a frame of exactly the longest step from rounding up to two.
        const steps = Math.min(Math.ceil((0.999 * seconds) / LONGEST_STEP), MAX_STEPS_A_FRAME);
        if (steps > 0) {
            this.stepper.followOwnModel();
        }
        for (let i = 0; i < steps; i++) {
            if (isUsable(pose)) {
                blendPoses(stepStart, lastPose, pose, i / steps);
                blendPoses(stepEnd, lastPose, pose, (i + 1) / steps);
                this.spawner.stream(seconds / steps, stepStart, stepEnd);
            }
            this.stepper.step(seconds / steps, this.host.collide, pose);
        }
        if (steps > 0) {
            lastPose.set(pose);
        }
        this.renderer.update(this.settings);
    }

    reset(): void {
        this.pool.ring.clear();
        this.spawner.reset();
        this.forces.reset();
        this.forgetPose();
        this.renderer.update(this.settings);
    }

    destroy(): void {
        [this.reader, this.renderer, this.stepper, this.spawner, this.ownModel, this.pool].forEach((part) =>
            part.destroy()
        );
    }
}
