import type { Entity, Mesh, MeshInstance } from 'playcanvas';

import { Bounds } from '../geometry/bounds.js';
import { MeshPlacement } from '../geometry/mesh-placement.js';
import { MeshPose } from '../geometry/mesh-pose.js';

import { Body } from './body.js';
import type { GridEntry, GridStore } from './grid-store.js';

/** What an update found. A reshaped part has gained or lost bodies, or some have become solid or stopped being so. */
export type PartChange = 'none' | 'moved' | 'reshaped';

/** One mesh instance of a scene, and its bodies: one, or one for each hardware instance. */
export class ScenePart {
    entry: GridEntry;
    bodies: Body[] = [];
    readonly bounds = new Bounds();

    /** The index of its first body among the scene's. */
    firstBody = 0;

    /** The scene's scan in which it was last found. */
    seenInScan = 0;

    /** Counts its changes. */
    version = 0;

    private readonly placement: MeshPlacement;

    constructor(
        private readonly meshInstance: MeshInstance,
        mesh: Mesh,
        readonly entity: Entity,
        private readonly store: GridStore
    ) {
        this.entry = store.acquire(mesh, MeshPose.capture(mesh, meshInstance));
        this.placement = new MeshPlacement(meshInstance);
    }

    /** What is left out, and the cure, to follow its name in a warning. */
    get problem(): string | null {
        if (this.placement.placedByShader) {
            return 'is skipped, because only its shader knows where its instances are. Use the default instancing format.';
        }
        if (this.placement.transforms.some((transform) => !transform.every(Number.isFinite))) {
            return 'is skipped while its transform is NaN or infinite. Check the scripts that move it.';
        }
        return this.entry.problem;
    }

    /** Asks for a new grid if the mesh was swapped or, with `repose`, if its bones or morph weights have changed. */
    updateShape(repose: boolean): void {
        const { meshInstance, entry } = this;
        const mesh = meshInstance.mesh ?? entry.mesh;
        const swapped = mesh !== entry.mesh;
        const pose = swapped || repose ? MeshPose.capture(mesh, meshInstance) : null;
        if (swapped || (pose && !entry.pose?.equals(pose))) {
            this.entry = this.store.acquire(mesh, pose);
            this.store.release(entry);
        }
    }

    /** @param disturbed - Grows to hold the places that it leaves and enters. */
    updateBodies(disturbed: Bounds): PartChange {
        const { grid } = this.entry;
        const moved = this.placement.update();
        const { transforms } = this.placement;
        const count = grid ? transforms.length : 0;
        let reshaped = this.bodies.length !== count || (count > 0 && this.bodies[0].grid !== grid);
        if (!moved && !reshaped) {
            return 'none';
        }
        if (reshaped) {
            this.bodies = grid ? transforms.map(() => new Body(grid)) : [];
        }
        disturbed.add(this.bounds);
        this.bounds.clear();
        for (let i = 0; i < count; i++) {
            const body = this.bodies[i];
            const wasSolid = body.solid;
            body.place(transforms[i]);
            reshaped ||= body.solid !== wasSolid;
            this.bounds.add(body.bounds);
        }
        disturbed.add(this.bounds);
        this.version++;
        return reshaped ? 'reshaped' : 'moved';
    }

    destroy(): void {
        this.store.release(this.entry);
    }
}
