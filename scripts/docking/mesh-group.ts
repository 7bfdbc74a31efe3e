import type { GraphNode, IndexBuffer, Mesh, MeshInstance, VertexBuffer } from 'playcanvas';

import { applyAffine, axisLength, createAffine, transformCoordinate, worldAffine } from '../geometry/affine.js';
import type { Affine } from '../geometry/affine.js';
import { MeshPlacement } from '../geometry/mesh-placement.js';
import { MeshPose } from '../geometry/mesh-pose.js';
import { visitMeshes } from '../geometry/mesh-source.js';
import type { MeshVisitor } from '../geometry/mesh-source.js';
import { readTriangles, triangleCount } from '../geometry/mesh-triangles.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { countEdits } from './buffer-edits.js';
import { eachSliced, isMirror } from './solid/points.js';
import type { Corners } from './solid/points.js';

/** Turning an entity leaves this much noise in its children's places, as its quaternion is not quite of unit length. */
const JITTER = 1e-6;

interface PlacedMesh {
    readonly mesh: Mesh;
    readonly vertexBuffer: VertexBuffer;
    readonly indexBuffer: IndexBuffer | undefined;
    readonly edits: number;
    readonly count: number;
    readonly pose: MeshPose | null;
    readonly transform: Affine;
}

/** The meshes at or under an entity at one moment, in some frame. It is replaced whenever they change there. */
export interface MeshSnapshot {
    readonly root: GraphNode | null;
    readonly transform: Affine;
    readonly meshes: readonly PlacedMesh[];
}

function isNear(a: Affine, b: Affine): boolean {
    for (let column = 0; column < 4; column++) {
        const allowed = JITTER * (axisLength(a, column) + Number(column === 3));
        for (let i = 3 * column; i < 3 * column + 3; i++) {
            if (!(Math.abs(a[i] - b[i]) <= allowed || Object.is(a[i], b[i]))) {
                return false;
            }
        }
    }
    return true;
}

/** Follows the meshes at or under an entity. Looking for a change allocates nothing, unless one is skinned or morphed. */
export class MeshGroup {
    snapshot: MeshSnapshot = { root: null, transform: createAffine(), meshes: [] };

    private readonly placements = new WeakMap<MeshInstance, MeshPlacement>();
    private readonly transform = createAffine();
    private root: GraphNode | null = null;
    private toFrame = createAffine();
    private taken: PlacedMesh[] | null = null;
    private matched = 0;

    /** @param isNamed - Whether an entity under the root has a role of its own, and is left out with its children. */
    constructor(private readonly isNamed: (node: GraphNode) => boolean) {}

    refresh(root: GraphNode | null, toFrame: Affine): MeshSnapshot {
        const { snapshot } = this;
        this.root = root;
        this.toFrame = toFrame;
        this.matched = 0;
        this.visitAll();
        if (
            root !== snapshot.root ||
            this.matched !== snapshot.meshes.length ||
            !isNear(this.place(root), snapshot.transform)
        ) {
            this.taken = [];
            this.visitAll();
            this.snapshot = { root, transform: this.place(root).slice(), meshes: this.taken };
            this.taken = null;
        }
        return this.snapshot;
    }

    private place(node: GraphNode | null): Affine {
        return node ? applyAffine(this.toFrame, worldAffine(this.transform, node)) : this.transform.fill(0);
    }

    private visitAll(): void {
        if (this.root) {
            visitMeshes(this.root, this.visit);
        }
    }

    private readonly visit: MeshVisitor = (meshInstance, { entity }) => {
        for (let node: GraphNode | null = entity; node && node !== this.root; node = node.parent) {
            if (this.isNamed(node)) {
                return;
            }
        }
        if (!meshInstance.instancingData) {
            this.note(meshInstance, this.place(meshInstance.node));
            return;
        }
        const placement = this.placements.get(meshInstance) ?? new MeshPlacement(meshInstance);
        this.placements.set(meshInstance, placement);
        placement.update();
        for (const transform of placement.transforms) {
            this.transform.set(transform);
            this.note(meshInstance, applyAffine(this.toFrame, this.transform));
        }
    };

    private note(meshInstance: MeshInstance, transform: Affine): void {
        const { mesh } = meshInstance;
        const count = mesh ? triangleCount(mesh) : 0;
        if (!mesh || count === 0) {
            return;
        }
        const { vertexBuffer } = mesh;
        const indexBuffer = mesh.indexBuffer[0];
        const edits = countEdits(vertexBuffer) + countEdits(indexBuffer);
        const pose = MeshPose.capture(mesh, meshInstance);
        const known = this.snapshot.meshes[this.matched] as PlacedMesh | undefined;
        const same =
            known?.vertexBuffer === vertexBuffer &&
            known.mesh === mesh &&
            known.indexBuffer === indexBuffer &&
            known.edits === edits &&
            known.count === count &&
            (!pose || known.pose?.equals(pose)) &&
            isNear(transform, known.transform);
        this.matched = same ? this.matched + 1 : -1;
        this.taken?.push({ mesh, vertexBuffer, indexBuffer, edits, count, pose, transform: transform.slice() });
    }
}

export const countTriangles = ({ meshes }: MeshSnapshot): number => meshes.reduce((sum, { count }) => sum + count, 0);

/** A snapshot's triangles in its frame. A mirrored mesh still faces outwards. Those that are not finite are left out. */
export function* readCorners(snapshot: MeshSnapshot): SlicedWork<Corners> {
    const corners = new Float64Array(9 * countTriangles(snapshot));
    let length = 0;
    const append = (positions: Float32Array, indices: Uint32Array, transform: Affine): SlicedWork => {
        const mirrored = isMirror(transform);
        return eachSliced(Math.min(indices.length, (corners.length - length) / 3), (i) => {
            const at = 3 * indices[mirrored ? i + 2 - 2 * (i % 3) : i];
            for (let axis = 0; axis < 3; axis++) {
                corners[length++] = transformCoordinate(
                    transform,
                    axis,
                    positions[at],
                    positions[at + 1],
                    positions[at + 2]
                );
            }
        });
    };
    for (const { mesh, pose, transform } of snapshot.meshes) {
        // It may have been destroyed while it waited.
        if (mesh.vertexBuffer && transform.every(Number.isFinite)) {
            const { positions, indices } = yield* readTriangles(mesh, pose);
            yield* append(positions, indices, transform);
        }
    }
    return corners.subarray(0, length);
}
