import movingSieve from '#shaders/particles/sieve-moving.wgsl';
import stillSieve from '#shaders/particles/sieve-still.wgsl';
import freeShader from '#shaders/particles/step-free.wgsl';
import movingShader from '#shaders/particles/step-moving.wgsl';
import stillShader from '#shaders/particles/step-still.wgsl';

import { Bounds } from '../geometry/bounds.js';
import type { GpuArray } from '../gpu/gpu-array.js';
import { SwitchedKernel } from '../gpu/switched-kernel.js';
import type { BodyMask } from '../grid/body-mask.js';
import type { GridScene } from '../grid/grid-scene.js';

import type { ParticleContacts } from './contacts/particle-contacts.js';
import { SurfaceResponses } from './contacts/surface-responses.js';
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

/** The most that 300,000 steps can round an age by, as a share of it. */
const AGE_ERROR = 0.01;

interface StepKernels {
    readonly free: SwitchedKernel;
    readonly still: SwitchedKernel;
    readonly moving: SwitchedKernel;
    readonly notes: readonly GpuArray[];
}

function createKernels(state: GpuArray, notes: readonly GpuArray[]): StepKernels {
    const shared = { notes, updates: true };
    return {
        free: new SwitchedKernel('FlyParticles', state, { ...shared, main: freeShader }),
        still: new SwitchedKernel('CollideParticles', state, { ...shared, main: stillShader, sieve: stillSieve }),
        moving: new SwitchedKernel('SweepParticles', state, { ...shared, main: movingShader, sieve: movingSieve }),
        notes
    };
}

/** Moves a pool's particles: through nothing, through a still scene, or through one that moves. */
export class ParticleStepper {
    private kernels: StepKernels | null = null;
    private readonly responses: SurfaceResponses;
    private readonly disturbed = new Bounds();
    private readonly wakeBox = new Float32Array(9);
    private readonly ownBox = new Float32Array(9);
    private readonly ownBounds = new Bounds();
    private readonly birthSide = new Float32Array(3);

    /** When the last step started and ended, as shares of the scene's motion in its frame. */
    private readonly sceneTimes = new Float32Array(2);
    private sceneFrame = -1;

    /**
     * Whether particles may still have the velocity of a surface that has stopped. It starts true, so that the larger
     * shader is compiled with the first step, and not when a door first opens.
     */
    private mayBeCarried = true;

    constructor(
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings,
        private readonly scene: GridScene,
        private readonly ownModel: BodyMask,
        private readonly forces: ParticleForces,
        private readonly contacts: ParticleContacts
    ) {
        this.responses = new SurfaceResponses(settings, scene, ownModel);
        scene.disturbanceWatchers.add(this.disturbed);
    }

    /** Whether the scene has moved on from where the particles last met it. */
    get behindScene(): boolean {
        return this.scene.moving && (this.sceneFrame !== this.scene.frame || this.sceneTimes[1] < 1);
    }

    /** Call once a frame. Births are spread along the emitter's way, so the whole way counts as its model. */
    followOwnModel(): void {
        const now = this.ownModel.measure();
        this.ownBounds.add(now).toUniform(this.ownBox);
        this.ownBounds.clear().add(now);
    }

    /**
     * @param collide - Needs the scene to be ready.
     * @param sceneTime - The share of its frame's motion that the scene has made when the step ends, if it makes any.
     */
    step(seconds: number, collide: boolean, pose: EmitterPose, sceneTime = 0): void {
        const { pool, settings, forces, contacts, scene, sceneTimes } = this;
        sceneTimes[0] = this.sceneFrame === scene.frame ? sceneTimes[1] : 0;
        sceneTimes[1] = scene.moving ? Math.max(sceneTimes[0], sceneTime) : sceneTimes[0];
        this.sceneFrame = scene.frame;
        forces.update(seconds);
        if (pool.ring.count > 0) {
            const collides = collide && !scene.empty;
            const kernels = this.prepareKernels();
            const kernel = collides ? this.prepareCollisions(kernels, pose) : kernels.free;
            pool.origins.bind(kernel);
            forces.bind(kernel);
            contacts.bind(kernel);
            kernel.run(pool.ring.firstSlot, pool.ring.count);
            contacts.afterStep(seconds, sceneTime, collides);
        }
        contacts.commit();
        this.disturbed.clear();
        pool.clock += seconds;

        // Ages are summed in float32, and a death that is to splash must be seen by a step.
        const life = longestLife(settings);
        const grace = settings.splash && settings.splashOn === 'death' ? AGE_ERROR * life + seconds : 0;
        pool.ring.retireBornBy(pool.clock - life - grace);
    }

    destroy(): void {
        this.scene.disturbanceWatchers.delete(this.disturbed);
        this.destroyKernels();
    }

    private destroyKernels(): void {
        [this.kernels?.free, this.kernels?.still, this.kernels?.moving].forEach((kernel) => kernel?.destroy());
    }

    private prepareKernels(): StepKernels {
        const { recorder } = this.contacts;
        recorder.prepare();
        if (this.kernels?.notes !== recorder.notes) {
            this.destroyKernels();
            this.kernels = createKernels(this.pool.state, recorder.notes);
        }
        return this.kernels;
    }

    private prepareCollisions({ still, moving }: StepKernels, pose: EmitterPose): SwitchedKernel {
        const { settings, scene, ownModel, birthSide, responses } = this;
        const kernel = scene.moving || this.mayBeCarried ? moving : still;
        this.mayBeCarried = scene.moving;
        if (responses.update() || this.forces.changed) {
            this.disturbed.addPoint(-EVERYWHERE, -EVERYWHERE, -EVERYWHERE);
            this.disturbed.addPoint(EVERYWHERE, EVERYWHERE, EVERYWHERE);
        }
        for (let axis = 0; axis < 3; axis++) {
            // Forward, and for an emitter that shoots along the surface, up.
            birthSide[axis] = 0.8 * pose[POSE_FORWARD + axis] + 0.6 * pose[POSE_UP + axis] || 0;
        }

        scene.bind(kernel, this.disturbed);
        if (kernel === moving) {
            scene.clearance.bindStirred(kernel);
            kernel.setParameter('particleSceneTimes', this.sceneTimes);
        }
        ownModel.bind(kernel);
        responses.bind(kernel);
        kernel.setParameter('particleWakeBox', this.disturbed.toUniform(this.wakeBox));
        kernel.setParameter('particleOwnBox', this.ownBox);
        kernel.setParameter('particleBirthSide', birthSide);
        kernel.setParameter(
            'particleRestSpeed',
            LONGEST_STEP * Math.hypot(settings.gravity[0], settings.gravity[1], settings.gravity[2])
        );
        return kernel;
    }
}
