import type { Entity, GraphNode, Mesh, MeshInstance } from 'playcanvas';

import { createAffine, determinant, equalAffines, isInReach } from '../geometry/affine.js';
import type { Affine } from '../geometry/affine.js';
import { Bounds } from '../geometry/bounds.js';
import { MeshPlacement } from '../geometry/mesh-placement.js';
import { MeshPose } from '../geometry/mesh-pose.js';
import { isUnderAny } from '../geometry/mesh-source.js';

import { Body } from './body.js';
import type { GridEntry } from './grid-entry.js';
import type { GridStore } from './grid-store.js';

/** What an update found. A reshaped part has gained or lost bodies, or some have become solid or stopped being so. */
export type PartChange = 'none' | 'moved' | 'reshaped';

/** One mesh instance of a scene, and its bodies: one, or one for each hardware instance. */
export class ScenePart {
    entry: GridEntry;
    bodies: Body[] = [];
    readonly bounds = new Bounds();

    /** Its index among the scene's parts, and that of its first body among the scene's bodies. */
    index = 0;
    firstBody = 0;

    /** The scene's scan in which it was last found. */
    seenInScan = 0;

    /** Counts its changes. */
    version = 0;

    /** Whether any of its bodies is. */
    moving = false;

    /** Its entity's, when it was found. */
    readonly ancestors: GraphNode[] = [];

    private readonly placement: MeshPlacement;

    /** Its transforms at the start of the frame. */
    private readonly starts: Affine[] = [];
    private startsOutdated = false;
    private settling = false;
    private idle = false;
    private shapeVersion = 0;

    constructor(
        readonly meshInstance: MeshInstance,
        mesh: Mesh,
        readonly entity: Entity,
        private readonly store: GridStore
    ) {
        this.entry = store.acquire(mesh, MeshPose.capture(mesh, meshInstance));
        this.placement = new MeshPlacement(meshInstance);
        for (let node = entity.parent; node; node = node.parent) {
            this.ancestors.push(node);
        }
    }

    /** What is left out, and the cure, to follow its name in a warning. */
    get problem(): string | null {
        if (this.placement.placedByShader) {
            return 'is skipped, because only its shader knows where its instances are. Use the default instancing format.';
        }
        // A palette is not finite under a node that is scaled to nothing, which is no fault.
        const { pose } = this.entry;
        const posed = pose && this.placement.transforms.every((transform) => determinant(transform) !== 0);
        const numbers = [...this.placement.transforms, ...(posed ? [pose.weights, pose.palette] : [])];
        if (numbers.some((values) => !values.every(isInReach))) {
            return 'is skipped while its transform is NaN or huge. Check the scripts that move it.';
        }
        return this.entry.problem;
    }

    /** Whether it needs no update, unless grids have been built. Most of a large scene is, in most frames. */
    get dormant(): boolean {
        const { mesh, skinInstance, morphInstance } = this.meshInstance;
        return this.idle && mesh === this.entry.mesh && !skinInstance && !morphInstance && this.placement.untouched;
    }

    /** Whether moving some nodes moves it, by its place or by its bones. */
    follows(nodes: ReadonlySet<GraphNode>): boolean {
        const { node, skinInstance } = this.meshInstance;
        return [this.entity, node, ...(skinInstance?.bones ?? [])].some((it) => isUnderAny(it, nodes));
    }

    /** Asks for a new grid if the mesh or its skin was swapped. */
    updateShape(): void {
        const { meshInstance, entry } = this;
        const mesh = meshInstance.mesh ?? entry.mesh;
        const rerigged = entry.pose?.orphaned ?? Boolean(meshInstance.skinInstance ?? meshInstance.morphInstance);
        if (mesh !== entry.mesh || rerigged) {
            this.entry = this.store.acquire(mesh, MeshPose.capture(mesh, meshInstance));
            this.store.release(entry);
            this.idle = false;
        }
    }

    /** Makes its present place the one at the start of the frame. */
    commit(): void {
        if (this.startsOutdated) {
            this.keepTransforms(0);
            this.settling = this.moving;
        }
    }

    /**
     * @param sweeps - Whether it has come from its place at the start of the frame, and has not jumped.
     * @param disturbed - Grows to hold the places that it leaves and enters without being swept between them.
     */
    updateBodies(sweeps: boolean, disturbed: Bounds): PartChange {
        const { grid } = this.entry;
        if (!sweeps) {
            grid?.deformation?.commit();
        }
        const moved = this.placement.update();
        const { transforms } = this.placement;
        const count = grid ? transforms.length : 0;
        const replaced = this.bodies.length !== count || (count > 0 && this.bodies[0].grid !== grid);
        const shapeVersion = grid?.deformation?.version ?? 0;
        if (!moved && !replaced && !this.settling && shapeVersion === this.shapeVersion && (sweeps || !this.moving)) {
            this.idle = !this.startsOutdated && !grid?.deformation && !this.entry.pose;
            return 'none';
        }
        this.idle = false;

        // With fewer instances than before, there is no knowing which have taken the places of others.
        sweeps &&= transforms.length >= this.starts.length;
        this.keepTransforms(sweeps ? this.starts.length : 0);
        this.startsOutdated = true;
        this.settling = false;
        this.shapeVersion = shapeVersion;
        this.version++;
        if (replaced) {
            this.bodies = grid ? transforms.map(() => new Body(grid)) : [];
        }
        return this.placeBodies(replaced || !sweeps, disturbed) || replaced ? 'reshaped' : 'moved';
    }

    destroy(): void {
        this.store.release(this.entry);
    }

    private keepTransforms(first: number): void {
        const { transforms } = this.placement;
        for (let i = first; i < transforms.length; i++) {
            (this.starts[i] ??= createAffine()).set(transforms[i]);
        }
        this.starts.length = transforms.length;
        this.startsOutdated = false;
    }

    /** Returns whether any has become solid or stopped being so. */
    private placeBodies(jumped: boolean, disturbed: Bounds): boolean {
        const { bodies, bounds, starts } = this;
        const { transforms } = this.placement;
        let flipped = false;
        this.moving = false;
        for (let i = 0; i < bodies.length; i++) {
            const body = bodies[i];
            const wasSolid = body.solid;
            const changed = body.grid.deformation?.underWay || !equalAffines(starts[i], transforms[i]);
            body.place(transforms[i], changed ? starts[i] : null);
            flipped ||= body.solid !== wasSolid;
            jumped ||= flipped || body.moving !== changed;
            this.moving ||= body.moving;
        }

        if (jumped) {
            disturbed.add(bounds);
        }
        bounds.clear();
        for (const body of bodies) {
            bounds.add(body.bounds);
        }
        if (jumped) {
            disturbed.add(bounds);
        }
        return flipped;
    }
}
