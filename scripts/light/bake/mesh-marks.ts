import { Mat4, SEMANTIC_POSITION, Vec3 } from 'playcanvas';
import type { AppBase, Mesh } from 'playcanvas';

import { Bounds } from '../../geometry/bounds.js';
import { visitMeshes } from '../../geometry/mesh-source.js';
import { triangleCount } from '../../geometry/mesh-triangles.js';
import { runInSlices } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { readAttribute } from '../../geometry/vertex-reader.js';
import { addMovedBox, gapBetween } from '../lattice-frame.js';
import type { LatticeFrame } from '../lattice-frame.js';
import { EXCLUDE_TAG, MOVER_CELLS, blocksLight, largestFixture } from '../scene/light-meshes.js';

import { checksum } from './checksum.js';

/** A mark is a hash of a mesh's shape, and then two opposite corners of its own box, in lattice space. */
export const MARK_FLOATS = 7;

/** A mesh that has moved by less than this many cells is where it was. */
const SLACK = 0.25;

/** By which a bake knows a mesh again. */
export interface MeshMark {
    readonly name: string;
    readonly floats: number[];
}

/** Replaces the first float of each mark by the hash of its mesh, in as many bits as a float holds. */
function* hashShapes(marksByMesh: Map<Mesh, MeshMark[]>): SlicedWork<MeshMark[]> {
    for (const [mesh, marks] of marksByMesh) {
        // It may have been destroyed since the last slice.
        if (!mesh.vertexBuffer) {
            continue;
        }
        const positions = yield* readAttribute(mesh.vertexBuffer, SEMANTIC_POSITION, 3);
        const hash = (checksum(new Uint32Array(positions.buffer)) >>> 8) ^ (triangleCount(mesh) & 0xffffff);
        marks.forEach(({ floats }) => (floats[0] = hash));
    }
    return [...marksByMesh.values()].flat();
}

/** Marks the meshes that shape a lattice's light, as they are posed now. Props and lanterns are left out. */
export function markMeshes(app: AppBase, frame: LatticeFrame): Promise<MeshMark[]> {
    const marksByMesh = new Map<Mesh, MeshMark[]>();
    const leastCells = Math.max(MOVER_CELLS, largestFixture(frame) / frame.cellSize);
    visitMeshes(
        app.root,
        (meshInstance, owner) => {
            const { mesh, node } = meshInstance;
            if (!mesh?.vertexBuffer || !blocksLight(meshInstance, owner)) {
                return;
            }
            const toLattice = new Mat4().mul2(frame.toLattice, node.getWorldTransform());
            const [min, max] = [mesh.aabb.getMin().toArray(), mesh.aabb.getMax().toArray()];
            const box = addMovedBox(new Bounds(), min, max, toLattice);
            if (box.longestExtent > leastCells && gapBetween(box, frame.bounds) < SLACK) {
                const corners = [min, max].flatMap((corner) => toLattice.transformPoint(new Vec3(corner)).toArray());
                const marks = marksByMesh.get(mesh) ?? [];
                marks.push({ name: owner.entity.name, floats: [0, ...corners] });
                marksByMesh.set(mesh, marks);
            }
        },
        EXCLUDE_TAG
    );
    return runInSlices(hashShapes(marksByMesh));
}

/** How the meshes of a scene differ from those of a bake, as a clause; null if they do not. */
export function compareMarks(baked: Float32Array, present: MeshMark[]): string | null {
    const unmatched = new Set(Array.from({ length: baked.length / MARK_FLOATS }, (_, i) => MARK_FLOATS * i));
    for (const { name, floats } of present) {
        const isSame = (at: number): boolean => floats.every((value, i) => Math.abs(value - baked[at + i]) < SLACK);
        const before = unmatched.size;
        for (const at of unmatched) {
            if (isSame(at) && unmatched.delete(at)) {
                break;
            }
        }
        if (unmatched.size === before) {
            return `the mesh on "${name}" has been added, moved or edited`;
        }
    }
    return unmatched.size > 0 ? `the scene has lost ${unmatched.size} of its meshes` : null;
}
