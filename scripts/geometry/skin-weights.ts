import { SEMANTIC_BLENDINDICES, SEMANTIC_BLENDWEIGHT } from 'playcanvas';
import type { VertexBuffer } from 'playcanvas';

import { inChunks } from './sliced-work.js';
import type { SlicedWork } from './sliced-work.js';
import { readAttribute } from './vertex-reader.js';

export const BONES_PER_VERTEX = 4;

/** For each vertex, bones that exist, and weights that sum to 1 and are not negative. */
export interface SkinWeights {
    readonly bones: Float32Array;
    readonly weights: Float32Array;
}

/** A vertex without any weight follows its first bone. */
export function* readSkinWeights(buffer: VertexBuffer, boneCount: number): SlicedWork<SkinWeights> {
    const bones = yield* readAttribute(buffer, SEMANTIC_BLENDINDICES, BONES_PER_VERTEX);
    const weights = yield* readAttribute(buffer, SEMANTIC_BLENDWEIGHT, BONES_PER_VERTEX);
    yield* inChunks(buffer.numVertices, (from, to) => {
        for (let first = BONES_PER_VERTEX * from; first < BONES_PER_VERTEX * to; first += BONES_PER_VERTEX) {
            let total = 0;
            for (let i = first; i < first + BONES_PER_VERTEX; i++) {
                if (!(bones[i] >= 0 && bones[i] < boneCount && weights[i] >= 0)) {
                    bones[i] = weights[i] = 0;
                }
                total += weights[i];
            }
            for (let i = first; i < first + BONES_PER_VERTEX; i++) {
                weights[i] = total > 0 ? weights[i] / total : Number(i === first);
            }
        }
    });
    return { bones, weights };
}
