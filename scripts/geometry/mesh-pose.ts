import type { Mesh, MeshInstance, MorphInstance, SkinInstance, VertexBuffer } from 'playcanvas';

import { AFFINE_LENGTH, affineFromMatrix, applyAffine, createAffine, invertAffine, worldAffine } from './affine.js';
import { BONES_PER_VERTEX, readSkinWeights } from './skin-weights.js';
import type { SkinWeights } from './skin-weights.js';
import { inChunks } from './sliced-work.js';
import type { SlicedWork } from './sliced-work.js';

const nodeToWorld = /* @__PURE__ */ createAffine();
const worldToNode = /* @__PURE__ */ createAffine();
const boneToWorld = /* @__PURE__ */ createAffine();
const bindToNode = /* @__PURE__ */ createAffine();

/** Whether two numbers of a pose give the same float32 vertices. Moving a whole figure disturbs their last bits. */
function isSame(a: number, b: number): boolean {
    return Math.abs(a - b) <= 1e-9 * (1 + Math.abs(a)) || Object.is(a, b);
}

/** The morph weights and bone transforms of a mesh instance at one moment. */
export class MeshPose {
    /** Null for a mesh that is neither skinned nor morphed. */
    static capture(mesh: Mesh, meshInstance: MeshInstance): MeshPose | null {
        return meshInstance.skinInstance || meshInstance.morphInstance ? new MeshPose(mesh, meshInstance) : null;
    }

    /** For each morph target, its weight, and three numbers a vertex or none. */
    readonly weights: Float64Array;
    readonly deltas: readonly ArrayLike<number>[];

    /** An affine transform for each bone, from the bind pose to the node's space. */
    readonly palette: Float64Array;

    /** Null until `prepare` has run, and for a mesh without bones. */
    skin: SkinWeights | null = null;

    private readonly vertexBuffer: VertexBuffer;
    private readonly skinInstance: SkinInstance | null;
    private readonly morphInstance: MorphInstance | null;

    private constructor(
        private readonly mesh: Mesh,
        private readonly meshInstance: MeshInstance
    ) {
        // The mesh lets go of it if it is destroyed partway through a build.
        this.vertexBuffer = mesh.vertexBuffer;
        this.skinInstance = meshInstance.skinInstance;
        this.morphInstance = meshInstance.morphInstance;
        const targets = this.morphInstance?.morph.targets ?? [];
        this.deltas = targets.map(({ deltaPositions }) => (deltaPositions as unknown as ArrayLike<number>) ?? []);
        this.weights = new Float64Array(targets.length);
        this.palette = new Float64Array(AFFINE_LENGTH * (this.skinInstance?.skin?.inverseBindPose.length ?? 0));
        this.update();
    }

    /** Whether the mesh instance has since been given another skin or morph, or none. */
    get orphaned(): boolean {
        const { skinInstance, morphInstance } = this.meshInstance;
        return skinInstance !== this.skinInstance || morphInstance !== this.morphInstance;
    }

    /** Moves on to the present moment, and says whether the shape has changed. */
    update(): boolean {
        const { weights, palette, skinInstance, morphInstance } = this;
        let changed = false;
        for (let i = 0; morphInstance && i < weights.length; i++) {
            changed ||= !Object.is(weights[i], morphInstance.getWeight(i));
            weights[i] = morphInstance.getWeight(i);
        }

        // The engine's own palette goes stale while the mesh is off screen.
        const { node } = this.meshInstance;
        invertAffine(worldToNode, worldAffine(nodeToWorld, node));
        for (let bone = 0; skinInstance?.skin && AFFINE_LENGTH * bone < palette.length; bone++) {
            affineFromMatrix(bindToNode, skinInstance.skin.inverseBindPose[bone].data);
            applyAffine(worldAffine(boneToWorld, skinInstance.bones[bone] ?? node), bindToNode);
            applyAffine(worldToNode, bindToNode);
            for (let i = 0, at = AFFINE_LENGTH * bone; i < AFFINE_LENGTH; i++, at++) {
                if (!isSame(palette[at], bindToNode[i])) {
                    palette[at] = bindToNode[i];
                    changed = true;
                }
            }
        }
        return changed;
    }

    /** Whether the two give the same float32 vertices. */
    equals(other: MeshPose): boolean {
        return (
            this.weights.every((weight, i) => weight === other.weights[i]) &&
            this.palette.every((value, i) => isSame(value, other.palette[i]))
        );
    }

    /** Reads what `moveVertices` needs from the mesh. */
    *prepare(): SlicedWork {
        const boneCount = this.palette.length / AFFINE_LENGTH;
        const buffer = this.mesh.vertexBuffer ?? this.vertexBuffer;
        this.skin = boneCount > 0 ? yield* readSkinWeights(buffer, boneCount) : null;
    }

    /** Moves the mesh's rest positions into this pose. */
    *apply(positions: Float32Array): SlicedWork {
        yield* this.prepare();
        yield* inChunks(positions.length / 3, (from, to) => this.moveVertices(positions, from, to));
    }

    /** The same for a range of vertices, once prepared. Its twin is shaders/grid/deforming/pose.compute.wgsl. */
    moveVertices(positions: Float32Array, from: number, to: number): void {
        for (let target = 0; target < this.weights.length; target++) {
            const weight = this.weights[target];
            const deltas = this.deltas[target];
            const end = weight === 0 ? 0 : Math.min(3 * to, deltas.length);
            for (let i = 3 * from; i < end; i++) {
                positions[i] += weight * deltas[i];
            }
        }
        if (this.skin) {
            this.skinVertices(this.skin, positions, from, to);
        }
    }

    private skinVertices({ bones, weights }: SkinWeights, positions: Float32Array, from: number, to: number): void {
        const m = this.palette;
        for (let vertex = from; vertex < to; vertex++) {
            const x = positions[3 * vertex];
            const y = positions[3 * vertex + 1];
            const z = positions[3 * vertex + 2];
            let [sumX, sumY, sumZ] = [0, 0, 0];
            for (let i = BONES_PER_VERTEX * vertex; i < BONES_PER_VERTEX * (vertex + 1); i++) {
                const weight = weights[i];
                if (weight > 0) {
                    const at = AFFINE_LENGTH * (bones[i] | 0);
                    sumX += weight * (m[at] * x + m[at + 3] * y + m[at + 6] * z + m[at + 9]);
                    sumY += weight * (m[at + 1] * x + m[at + 4] * y + m[at + 7] * z + m[at + 10]);
                    sumZ += weight * (m[at + 2] * x + m[at + 5] * y + m[at + 8] * z + m[at + 11]);
                }
            }
            positions[3 * vertex] = sumX;
            positions[3 * vertex + 1] = sumY;
            positions[3 * vertex + 2] = sumZ;
        }
    }
}
