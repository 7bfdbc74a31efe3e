import { VertexFormat } from 'playcanvas';
import type { GraphNode, MeshInstance } from 'playcanvas';

import { affineFromMatrix, applyAffine, createAffine, worldAffine } from './affine.js';
import type { Affine } from './affine.js';
import { viewStorage } from './vertex-reader.js';

const MATRIX_LENGTH = 16;

/** Copies `source` over `copy`, and says whether they differed. */
function refreshCopy(copy: Float32Array, source: Float32Array): boolean {
    let changed = false;
    for (let i = 0; i < copy.length; i++) {
        if (!Object.is(copy[i], source[i])) {
            copy[i] = source[i];
            changed = true;
        }
    }
    return changed;
}

/** The engine counts the changes to a node's world transform, for its own culling. */
function changesOf(node: GraphNode): number {
    return (node as unknown as { _aabbVer: number })._aabbVer;
}

/** Follows where a mesh instance is drawn: in one place, or in one for each hardware instance. */
export class MeshPlacement {
    /** Mesh space to world space, for each copy. */
    readonly transforms: Affine[] = [];

    private readonly nodeMatrix = new Float32Array(MATRIX_LENGTH);
    private readonly nodeToWorld = createAffine();
    private instanceMatrices: Float32Array | null = null;
    private node: GraphNode | null = null;
    private nodeChanges = 0;

    constructor(private readonly meshInstance: MeshInstance) {}

    /** Whether only a custom shader knows where its instances are. It then has no transforms. */
    get placedByShader(): boolean {
        const { instancingData } = this.meshInstance;
        const buffer = instancingData?.vertexBuffer;
        return buffer
            ? buffer.format.batchingHash !== VertexFormat.getDefaultInstancingFormat(buffer.device).batchingHash
            : Boolean(instancingData);
    }

    /** Whether it is certain, at a glance, that nothing has moved since the last update. */
    get untouched(): boolean {
        const { node, instancingData } = this.meshInstance;
        return node === this.node && changesOf(node) === this.nodeChanges && !instancingData && !this.instanceMatrices;
    }

    /** Catches up with the scene, and says whether anything moved. */
    update(): boolean {
        if (this.untouched) {
            return false;
        }
        const { node } = this.meshInstance;
        this.node = node;
        this.nodeChanges = changesOf(node);
        const nodeMoved = refreshCopy(this.nodeMatrix, node.getWorldTransform().data);
        if (!this.updateInstances() && !nodeMoved) {
            return false;
        }
        const { transforms, instanceMatrices, nodeToWorld } = this;
        worldAffine(nodeToWorld, node);
        transforms.length = instanceMatrices ? instanceMatrices.length / MATRIX_LENGTH : 1;
        for (let i = 0; i < transforms.length; i++) {
            const transform = (transforms[i] ??= createAffine());
            if (instanceMatrices) {
                applyAffine(nodeToWorld, affineFromMatrix(transform, instanceMatrices, MATRIX_LENGTH * i));
            } else {
                transform.set(nodeToWorld);
            }
        }
        return true;
    }

    private updateInstances(): boolean {
        const { instancingData } = this.meshInstance;
        const before = this.instanceMatrices;
        if (!instancingData) {
            this.instanceMatrices = null;
            return before !== null;
        }
        const buffer = this.placedByShader ? null : instancingData.vertexBuffer;
        const length = MATRIX_LENGTH * Math.min(instancingData.count, buffer?.numVertices ?? 0);
        this.instanceMatrices = before?.length === length ? before : new Float32Array(length);
        const moved = buffer !== null && refreshCopy(this.instanceMatrices, viewStorage(buffer, Float32Array));
        return moved || this.instanceMatrices !== before;
    }
}
