import collideShader from '#shaders/particles/step-collide.wgsl';
import freeShader from '#shaders/particles/step-free.wgsl';
import sieveShader from '#shaders/particles/step-sieve.wgsl';

import { Bounds } from '../geometry/bounds.js';
import { SwitchedKernel } from '../gpu/switched-kernel.js';
import type { BodyMask } from '../grid/body-mask.js';
import type { GridScene } from '../grid/grid-scene.js';

import { POSE_FORWARD, POSE_UP } from './emitter-pose.js';
import type { EmitterPose } from './emitter-pose.js';
import type { EmitterSettings } from './emitter-settings.js';
import type { ParticleForces } from './particle-forces.js';
import type { ParticlePool } from './particle-pool.js';
import { longestLife } from './particle-traits.js';

/**
 * In seconds. A path is traced as one chord a step, which then sags 1.4 mm under Earth's gravity. A rebound that
 * gravity would turn round within this time is too small to follow, and becomes a slide.
 */
export const LONGEST_STEP = 1 / 30;

const EVERYWHERE = 1e30;

/** Moves a pool's particles, through a scene or through nothing. */
export class ParticleStepper {
    private readonly disturbed = new Bounds();
    private readonly wakeBox = new Float32Array(9);
    private readonly ownBox = new Float32Array(9);
    private readonly ownBounds = new Bounds();
    private readonly birthSide = new Float32Array(3);

    /** The friction under which particles fell asleep. */
    private restedUnder = 0;

    // Each is compiled when it is first needed.
    private freeKernel: SwitchedKernel | null = null;
    private collideKernel: SwitchedKernel | null = null;

    constructor(
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings,
        private readonly scene: GridScene,
        private readonly ownModel: BodyMask,
        private readonly forces: ParticleForces
    ) {
        scene.disturbanceWatchers.add(this.disturbed);
    }

    /** Call once a frame. Births are spread along the emitter's way, so the whole way counts as its model. */
    followOwnModel(): void {
        const now = this.ownModel.measure();
        this.ownBounds.add(now).toUniform(this.ownBox);
        this.ownBounds.clear().add(now);
    }

    /** @param collide - Needs the scene to be ready. */
    step(seconds: number, collide: boolean, pose: EmitterPose): void {
        const { pool, settings, forces } = this;
        forces.update(seconds);
        if (pool.ring.count > 0) {
            const kernel = collide && !this.scene.empty ? this.prepareCollisions(pose) : this.prepareFlight();
            pool.origins.bind(kernel);
            forces.bind(kernel);
            kernel.run(pool.ring.firstSlot, pool.ring.count);
        }
        this.disturbed.clear();
        pool.clock += seconds;
        pool.ring.retireBornBy(pool.clock - longestLife(settings));
    }

    destroy(): void {
        this.scene.disturbanceWatchers.delete(this.disturbed);
        this.freeKernel?.destroy();
        this.collideKernel?.destroy();
    }

    private prepareFlight(): SwitchedKernel {
        return (this.freeKernel ??= new SwitchedKernel('FlyParticles', this.pool.state, {
            main: freeShader,
            updates: true
        }));
    }

    private prepareCollisions(pose: EmitterPose): SwitchedKernel {
        const { settings, ownModel, birthSide } = this;
        const kernel = (this.collideKernel ??= new SwitchedKernel('CollideParticles', this.pool.state, {
            main: collideShader,
            sieve: sieveShader,
            updates: true
        }));
        this.wakeIfForcesChanged();
        for (let axis = 0; axis < 3; axis++) {
            // Forward, and for an emitter that shoots along the surface, up.
            birthSide[axis] = 0.8 * pose[POSE_FORWARD + axis] + 0.6 * pose[POSE_UP + axis] || 0;
        }

        this.scene.bind(kernel, this.disturbed);
        ownModel.bind(kernel);
        kernel.setParameter('particleWakeBox', this.disturbed.toUniform(this.wakeBox));
        kernel.setParameter('particleOwnBox', this.ownBox);
        kernel.setParameter('particleBirthSide', birthSide);
        kernel.setParameter('particleFriction', settings.friction);
        kernel.setParameter('particleBounce', settings.bounce);
        kernel.setParameter('particleHitPhase', settings.hitPhase);
        kernel.setParameter(
            'particleRestSpeed',
            LONGEST_STEP * Math.hypot(settings.gravity[0], settings.gravity[1], settings.gravity[2])
        );
        return kernel;
    }

    private wakeIfForcesChanged(): void {
        if (this.forces.changed || this.restedUnder !== this.settings.friction) {
            this.restedUnder = this.settings.friction;
            this.disturbed.addPoint(-EVERYWHERE, -EVERYWHERE, -EVERYWHERE);
            this.disturbed.addPoint(EVERYWHERE, EVERYWHERE, EVERYWHERE);
        }
    }
}
