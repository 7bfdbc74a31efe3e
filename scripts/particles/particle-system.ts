import type { Entity } from 'playcanvas';

import { visitMeshes } from '../geometry/mesh-source.js';
import type { Reporter } from '../gpu/reporter.js';
import { BodyMask } from '../grid/body-mask.js';
import { allStandIns } from '../grid/collider-meshes.js';
import type { GridScene, SceneVisitor } from '../grid/grid-scene.js';

import type { HitLedger } from './contacts/hit-ledger.js';
import { ParticleContacts } from './contacts/particle-contacts.js';
import type { Splashes } from './contacts/splash-feeder.js';
import type { Coat } from './coverage/coat.js';
import { Depositor } from './coverage/depositor.js';
import { ParticleRenderer } from './drawing/particle-renderer.js';
import { EmitterPath } from './emission/emitter-path.js';
import { MeshSurface } from './emission/mesh-surface.js';
import { ParticleSpawner } from './emission/particle-spawner.js';
import type { Playback } from './emission/playback.js';
import { isUsable } from './emitter-pose.js';
import type { EmitterPose } from './emitter-pose.js';
import type { EmitterAttributes, EmitterSettings } from './emitter-settings.js';
import { ParticleBounds } from './particle-bounds.js';
import { ParticleForces } from './particle-forces.js';
import { ParticlePool } from './particle-pool.js';
import { ParticleReader } from './particle-reader.js';
import { LONGEST_STEP, ParticleStepper } from './particle-stepper.js';

/** A fixed number of particles, and the jobs that make, move, draw and read them. */
export class ParticleSystem {
    readonly bounds: ParticleBounds;
    readonly contacts: ParticleContacts;
    readonly reader: ParticleReader;
    readonly renderer: ParticleRenderer;
    readonly surface: MeshSurface;

    private readonly pool: ParticlePool;
    private readonly ownModel: BodyMask;
    private readonly path = new EmitterPath();
    private readonly spawner: ParticleSpawner;
    private readonly depositor: Depositor;
    private readonly forces: ParticleForces;
    private readonly stepper: ParticleStepper;

    constructor(
        private readonly host: EmitterAttributes,
        private readonly settings: EmitterSettings,
        private readonly playback: Playback,
        reporter: Reporter,
        scene: GridScene,
        ledger: HitLedger,
        readonly capacity: number
    ) {
        this.pool = new ParticlePool(host.app.graphicsDevice, capacity);
        this.ownModel = new BodyMask(scene, (visit) => this.visitOwnModel(visit));
        this.surface = new MeshSurface(this.pool.device, host, settings, reporter);
        this.bounds = new ParticleBounds(this.pool, settings, scene, host.entity);
        this.spawner = new ParticleSpawner(this.pool, settings, this.ownModel, this.path, this.surface, this.bounds);
        this.depositor = new Depositor(scene, settings, capacity);
        this.forces = new ParticleForces(this.pool, settings);
        this.contacts = new ParticleContacts(this.pool, settings, scene, ledger, host);
        this.stepper = new ParticleStepper(this.pool, settings, scene, this.ownModel, this.forces, this.contacts);
        this.renderer = new ParticleRenderer(host, this.pool, settings, this.bounds, reporter);
        this.reader = new ParticleReader(this.pool);
    }

    /** Whether any particle may be alive. */
    get occupied(): boolean {
        return this.pool.ring.count > 0;
    }

    /** Whether the scene and the emitter have both moved since the last step, as when one carries the other. */
    movesWithScene(pose: EmitterPose): boolean {
        return this.stepper.behindScene && !this.path.isAt(pose);
    }

    /** The next births start from where the emitter is then, and not along the way there. */
    forgetPose(): void {
        this.path.forget();
        this.surface.forget();
    }

    /** Call before a frame's bursts and runs, with the pose at which it ends and its length. */
    prepare(pose: EmitterPose, seconds: number): void {
        this.pool.radius = this.settings.particleRadius;
        this.ownModel.update();
        this.contacts.update();
        this.path.lookAhead(pose, seconds);
    }

    /** Call before a frame's runs, with the coats that their impacts add to. */
    depositOn(coats: ReadonlySet<Coat>): void {
        this.contacts.subscribe(this.depositor, this.depositor.update(coats));
    }

    burst(count: number, pose: EmitterPose): void {
        this.path.standAt(pose);
        this.spawner.burst(count, 0);
        this.renderer.record(0);
    }

    /** @param delay - From the start of the coming run to their births. */
    splash(splashes: Splashes, delay: number): void {
        this.spawner.splash(splashes, delay);
        this.renderer.record(0);
    }

    /**
     * Advances while the emitter moves to a pose.
     *
     * @param mostSteps - Past this many, the steps grow instead.
     * @param withScene - Whether the scene makes its frame's motion meanwhile. Otherwise it stands still.
     */
    run(seconds: number, pose: EmitterPose, mostSteps: number, withScene = false): void {
        // The allowance keeps a frame of exactly the longest step from rounding up to two.
        const steps = Math.min(Math.ceil((0.999 * seconds) / LONGEST_STEP), mostSteps);
        if (steps > 0) {
            // First births have no way to be spread along, so they belong in the scene as it is at the end.
            if (!this.path.known && !this.occupied) {
                this.catchUpWithScene(pose);
            }
            this.path.moveTo(pose, seconds);
            this.stepper.followOwnModel();
        }
        for (let i = 0; i < steps; i++) {
            if (isUsable(pose)) {
                this.path.chooseStep(i, steps, seconds / steps);
                this.playback.advance(seconds / steps, this.spawner);
            }
            this.renderer.record(seconds / steps);
            this.stepper.step(seconds / steps, this.host.collide, pose, withScene ? (i + 1) / steps : 0);
            this.bounds.noteStep(seconds / steps, this.forces.strongest, this.host.collide);
        }
    }

    /** Has the scene make the rest of its frame's motion in no time, which pushes particles but gives them no speed. */
    catchUpWithScene(pose: EmitterPose): void {
        if (this.host.collide && this.stepper.behindScene) {
            this.stepper.step(0, true, pose, 1);
            this.bounds.noteStep(0, 0, true);
        }
        this.path.moveTo(pose, 0);
    }

    reset(): void {
        this.pool.ring.clear();
        this.contacts.resetTotals();
        this.spawner.reset();
        this.forces.reset();
        this.forgetPose();
        this.renderer.reset();
        this.bounds.reset();
    }

    destroy(): void {
        this.depositor.destroy();
        const { reader, renderer, bounds, stepper, contacts, spawner, surface, ownModel, pool } = this;
        [reader, renderer, bounds, stepper, contacts, spawner, surface, ownModel, pool].forEach((part) =>
            part.destroy()
        );
    }

    private visitOwnModel(visit: SceneVisitor): void {
        const { ignore, emitterShape, emitterMesh } = this.settings;
        this.visitModel(this.host.entity, visit);
        this.visitModel(emitterShape === 'mesh' ? emitterMesh : null, visit);
        for (const entity of ignore) {
            this.visitModel(entity, visit);
        }
    }

    private visitModel(entity: Entity | null, visit: SceneVisitor): void {
        if (entity) {
            visitMeshes(entity, visit);
            for (const standIns of allStandIns(this.host.app)) {
                standIns.visitUnder(entity, visit);
            }
        }
    }
}
