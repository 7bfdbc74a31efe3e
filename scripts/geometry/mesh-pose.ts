import { SEMANTIC_BLENDINDICES, SEMANTIC_BLENDWEIGHT } from 'playcanvas';
import type { Mesh, MeshInstance, VertexBuffer } from 'playcanvas';

import {
    affineFromMatrix,
    applyAffine,
    createAffine,
    invertAffine,
    transformCoordinate,
    worldAffine
} from './affine.js';
import type { Affine } from './affine.js';
import { inChunks } from './sliced-work.js';
import type { SlicedWork } from './sliced-work.js';
import { readAttribute } from './vertex-reader.js';

const BONES_PER_VERTEX = 4;

/** The morph weights and bone transforms of a mesh instance at one moment. */
export class MeshPose {
    /** Null for a mesh that is neither skinned nor morphed. */
    static capture(mesh: Mesh, meshInstance: MeshInstance): MeshPose | null {
        return meshInstance.skinInstance || meshInstance.morphInstance ? new MeshPose(mesh, meshInstance) : null;
    }

    private readonly vertexBuffer: VertexBuffer;
    private readonly weights: number[];
    private readonly palette: Affine[];

    private constructor(
        private readonly mesh: Mesh,
        { node, morphInstance, skinInstance }: MeshInstance
    ) {
        // The mesh lets go of it if it is destroyed partway through a build.
        this.vertexBuffer = mesh.vertexBuffer;
        this.weights = morphInstance?.morph.targets.map((_, i) => morphInstance.getWeight(i)) ?? [];

        // The engine's own palette goes stale while the mesh is off screen.
        const worldToNode = invertAffine(createAffine(), worldAffine(createAffine(), node));
        this.palette = (skinInstance?.bones ?? []).map((bone, i) => {
            const bindToBone = affineFromMatrix(createAffine(), (mesh.skin?.inverseBindPose ?? [])[i].data);
            return applyAffine(worldToNode, applyAffine(worldAffine(createAffine(), bone), bindToBone));
        });
    }

    /** Whether the two give the same float32 vertices. */
    equals(other: MeshPose): boolean {
        const same = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * (1 + Math.abs(a));
        return (
            this.weights.every((weight, i) => weight === other.weights[i]) &&
            this.palette.every((bone, i) => bone.every((value, j) => same(value, other.palette[i]?.[j])))
        );
    }

    /** Moves the mesh's rest positions into this pose. */
    *apply(positions: Float32Array): SlicedWork {
        for (const [i, weight] of this.weights.entries()) {
            const deltas = this.mesh.morph?.targets[i].deltaPositions as unknown as ArrayLike<number> | undefined;
            if (deltas && weight !== 0) {
                yield* inChunks(positions.length, (from, to) => {
                    for (let j = from; j < to; j++) {
                        positions[j] += weight * deltas[j];
                    }
                });
            }
        }
        if (this.palette.length > 0) {
            yield* this.skin(positions);
        }
    }

    private *skin(positions: Float32Array): SlicedWork {
        const bones = yield* readAttribute(this.vertexBuffer, SEMANTIC_BLENDINDICES, BONES_PER_VERTEX);
        const weights = yield* readAttribute(this.vertexBuffer, SEMANTIC_BLENDWEIGHT, BONES_PER_VERTEX);
        yield* inChunks(positions.length / 3, (from, to) => {
            for (let vertex = from; vertex < to; vertex++) {
                const x = positions[3 * vertex];
                const y = positions[3 * vertex + 1];
                const z = positions[3 * vertex + 2];
                for (let axis = 0; axis < 3; axis++) {
                    let blended = 0;
                    let total = 0;
                    for (let i = BONES_PER_VERTEX * vertex; i < BONES_PER_VERTEX * (vertex + 1); i++) {
                        const bone = this.palette[bones[i]];
                        blended += bone ? weights[i] * transformCoordinate(bone, axis, x, y, z) : 0;
                        total += weights[i];
                    }
                    positions[3 * vertex + axis] = blended / total;
                }
            }
        });
    }
}
