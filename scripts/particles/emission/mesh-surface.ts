import type { GraphicsDevice, Mesh, MeshInstance } from 'playcanvas';

import { axisLength, createAffine, transformCoordinate, worldAffine } from '../../geometry/affine.js';
import type { Affine } from '../../geometry/affine.js';
import { Bounds } from '../../geometry/bounds.js';
import { MeshPose } from '../../geometry/mesh-pose.js';
import { visitMeshes } from '../../geometry/mesh-source.js';
import { triangleCount } from '../../geometry/mesh-triangles.js';
import { runInSlices, runSlice } from '../../geometry/sliced-work.js';
import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import type { Reporter } from '../../gpu/reporter.js';
import type { EmitterAttributes, EmitterSettings } from '../emitter-settings.js';

import { SURFACE_TRIANGLE_WORDS, weighTriangles } from './surface-triangles.js';
import type { SurfaceShape } from './surface-triangles.js';

/** Their table then takes 96 MB. */
const MAX_TRIANGLES = 2_000_000;

/** A mesh's triangles are weighed again when its scale has changed by this share. */
const SCALE_TOLERANCE = 0.01;

const POSE_WORDS = 32;

const start = /* @__PURE__ */ new Float64Array(3);
const end = /* @__PURE__ */ new Float64Array(3);

interface SurfacePart extends SurfaceShape {
    readonly meshInstance: MeshInstance;

    /** Its transform as the frame began, and as it ends. */
    readonly before: Affine;
    readonly after: Affine;
}

function createPart(meshInstance: MeshInstance, earlier: SurfacePart | undefined): SurfacePart {
    const mesh = meshInstance.mesh as Mesh;
    const transform = worldAffine(createAffine(), meshInstance.node);
    const { before, after } =
        earlier?.meshInstance === meshInstance ? earlier : { before: transform.slice(), after: transform.slice() };
    return {
        meshInstance,
        mesh,
        pose: MeshPose.capture(mesh, meshInstance),
        transform,
        bounds: new Bounds(),
        before,
        after
    };
}

function hasChanged({ meshInstance, mesh, pose, transform, after }: SurfacePart): boolean {
    for (let axis = 0; axis < 3; axis++) {
        if (Math.abs(axisLength(after, axis) / axisLength(transform, axis) - 1) > SCALE_TOLERANCE) {
            return true;
        }
    }
    return mesh !== meshInstance.mesh || (pose !== null && !MeshPose.capture(mesh, meshInstance)?.equals(pose));
}

/** The meshes that an emitter of the mesh shape gives off particles from, evenly by area. */
export class MeshSurface {
    /** Set while large meshes are being weighed. */
    weighing: Promise<void> | null = null;

    private readonly triangles: GpuTable;
    private readonly poses: GpuTable;
    private readonly found: MeshInstance[] = [];
    private readonly anchor = new Float32Array(3);
    private readonly share = new Float32Array(2);
    private parts: SurfacePart[] = [];
    private poseWords = new Uint32Array();
    private poseFloats = new Float32Array();
    private triangleCount = 0;
    private frameSeconds = Infinity;
    private jumped = false;
    private destroyed = false;

    constructor(
        device: GraphicsDevice,
        private readonly host: EmitterAttributes,
        private readonly settings: EmitterSettings,
        private readonly reporter: Reporter
    ) {
        this.triangles = new GpuTable(device, 'surfaceTriangles', 4);
        this.poses = new GpuTable(device, 'surfacePoses', 4);
    }

    get empty(): boolean {
        return this.triangleCount === 0;
    }

    /** Whether births must wait. While a surface is weighed again, its last shape stands in. */
    get pending(): boolean {
        return this.settings.emitterShape === 'mesh' && this.empty && this.weighing !== null;
    }

    /** The next births start from where the meshes are then, and not along the way there. */
    forget(): void {
        this.jumped = true;
    }

    /** Catches up with the meshes, which have had some seconds to move. */
    update(seconds: number): void {
        if (this.settings.emitterShape !== 'mesh') {
            this.forget();
            return;
        }
        const { found } = this;
        const source = this.settings.emitterMesh ?? this.host.entity;
        found.length = 0;
        visitMeshes(source, this.noteMesh);
        if (seconds > 0) {
            this.frameSeconds = seconds;
        }
        for (const { meshInstance, before, after } of this.parts) {
            if (seconds > 0) {
                before.set(after);
            }
            worldAffine(after, meshInstance.node);
            if (this.jumped || !before.every(Number.isFinite)) {
                before.set(after);
            }
        }
        this.jumped = false;
        if (!this.weighing && (found.length !== this.parts.length || this.parts.some(this.isStale))) {
            this.weigh();
        }
        if (!this.empty) {
            this.uploadPoses();
        } else if (!this.weighing) {
            const cure = `Give it a mesh of 1 to ${MAX_TRIANGLES} triangles, or set emitterMesh.`;
            this.reporter.warn(
                `it emits nothing, as "${source.name}" has no surface that it can use. ${cure}`,
                'emitterMesh'
            );
        }
    }

    /** @param share - How far through the frame's motion the first birth is. */
    bind(kernel: BindingTarget, origin: Float32Array, share: number, shareStep: number): void {
        for (let axis = 0; axis < 3; axis++) {
            this.anchor[axis] = this.parts[0].after[9 + axis] - origin[axis];
        }
        this.share[0] = share;
        this.share[1] = shareStep;
        this.triangles.bind(kernel);
        this.poses.bind(kernel);
        kernel.setParameter('surfaceTriangleCount', this.triangleCount);
        kernel.setParameter('surfaceAnchor', this.anchor);
        kernel.setParameter('surfaceShare', this.share);
        kernel.setParameter('surfaceInheritance', this.settings.inheritVelocity / this.frameSeconds);
    }

    /** Finds a box round the surface throughout the frame, and gives the greatest speed that any point of it can have. */
    measure(out: Bounds): number {
        let furthest = 0;
        out.clear();
        for (const { bounds, before, after } of this.parts) {
            for (let corner = 0; corner < 8 && !bounds.empty; corner++) {
                const x = (corner & 1 ? bounds.max : bounds.min)[0];
                const y = (corner & 2 ? bounds.max : bounds.min)[1];
                const z = (corner & 4 ? bounds.max : bounds.min)[2];
                for (let axis = 0; axis < 3; axis++) {
                    start[axis] = transformCoordinate(before, axis, x, y, z);
                    end[axis] = transformCoordinate(after, axis, x, y, z);
                }
                out.addPoint(start[0], start[1], start[2]);
                out.addPoint(end[0], end[1], end[2]);
                furthest = Math.max(furthest, Math.hypot(end[0] - start[0], end[1] - start[1], end[2] - start[2]));
            }
        }
        return furthest / this.frameSeconds;
    }

    destroy(): void {
        this.destroyed = true;
        this.triangles.destroy();
        this.poses.destroy();
    }

    private readonly noteMesh = (meshInstance: MeshInstance): void => {
        if (meshInstance.mesh && meshInstance.node.getWorldTransform().data.every(Number.isFinite)) {
            this.found.push(meshInstance);
        }
    };

    private readonly isStale = (part: SurfacePart, i: number): boolean =>
        part.meshInstance !== this.found[i] || hasChanged(part);

    private weigh(): void {
        const parts = this.found.map((meshInstance, i) => createPart(meshInstance, this.parts[i]));
        const total = parts.reduce((sum, { mesh }) => sum + triangleCount(mesh), 0);
        const work = weighTriangles(total <= MAX_TRIANGLES ? parts : []);
        const first = runSlice(work);
        if (first.done) {
            this.adopt(parts, first.value);
        } else {
            this.weighing = runInSlices(work).then((words) => this.adopt(parts, words));
        }
    }

    private adopt(parts: SurfacePart[], words: Uint32Array): void {
        this.weighing = null;
        if (!this.destroyed) {
            this.parts = parts;
            this.triangleCount = words.length / SURFACE_TRIANGLE_WORDS;
            this.triangles.assign(words);
            this.poseWords = new Uint32Array(POSE_WORDS * parts.length);
            this.poseFloats = new Float32Array(this.poseWords.buffer);
        }
    }

    private uploadPoses(): void {
        const { parts, poseFloats } = this;
        for (let part = 0; part < parts.length; part++) {
            for (let i = 0; i < 12; i++) {
                const at = POSE_WORDS * part + i + Math.floor(i / 3);
                const anchor = i < 9 ? 0 : parts[0].after[i];
                poseFloats[at] = parts[part].before[i] - anchor;
                poseFloats[at + POSE_WORDS / 2] = parts[part].after[i] - anchor;
            }
        }
        this.poses.assign(this.poseWords);
    }
}
