import {
    PRIMITIVE_TRIANGLES,
    PRIMITIVE_TRIFAN,
    PRIMITIVE_TRISTRIP,
    SEMANTIC_POSITION,
    typedArrayIndexFormats
} from 'playcanvas';
import type { Mesh } from 'playcanvas';

import { MAX_COORDINATE } from './affine.js';
import type { MeshPose } from './mesh-pose.js';
import { inChunks } from './sliced-work.js';
import type { SlicedWork } from './sliced-work.js';
import { readAttribute, viewStorage } from './vertex-reader.js';

/** Three floats a vertex, three indices a triangle. */
export interface IndexedTriangles {
    readonly positions: Float32Array;
    readonly indices: Uint32Array;
}

export interface MeshTriangles extends IndexedTriangles {
    /** Triangles left out because a corner is not finite, lies past MAX_COORDINATE or does not exist. */
    readonly invalidCount: number;
}

/** The triangles that a mesh draws; none for points and lines. */
export function triangleCount(mesh: Mesh): number {
    const { type, count } = mesh.primitive[0];
    if (!mesh.vertexBuffer) {
        return 0;
    }
    if (type === PRIMITIVE_TRISTRIP || type === PRIMITIVE_TRIFAN) {
        return Math.max(count - 2, 0);
    }
    return type === PRIMITIVE_TRIANGLES ? Math.floor(count / 3) : 0;
}

/** Which of a primitive's vertices is a given corner of a given triangle. */
function cornerVertex(type: number, triangle: number, corner: number): number {
    if (type === PRIMITIVE_TRIANGLES) {
        return 3 * triangle + corner;
    }
    if (type === PRIMITIVE_TRIFAN) {
        return corner === 0 ? 0 : triangle + corner;
    }
    // Every second triangle of a strip is wound the other way.
    return triangle + (triangle % 2 === 0 ? corner : 2 - corner);
}

/** The triangles of a mesh in its node's space, whatever its vertex format and primitive type. */
export function* readTriangles(mesh: Mesh, pose: MeshPose | null): SlicedWork<MeshTriangles> {
    const [{ type, base, baseVertex = 0, indexed }] = mesh.primitive;
    const [indexBuffer] = mesh.indexBuffer;
    const stored =
        indexed && indexBuffer
            ? viewStorage<ArrayLike<number>>(indexBuffer, typedArrayIndexFormats[indexBuffer.format])
            : null;
    // In a strip, the largest index value starts a new one.
    const restart = stored && type === PRIMITIVE_TRISTRIP ? 2 ** (8 * indexBuffer.bytesPerIndex) - 1 : -1;
    const count = triangleCount(mesh);

    const positions = yield* readAttribute(mesh.vertexBuffer, SEMANTIC_POSITION, 3);
    if (pose) {
        yield* pose.apply(positions);
    }

    const indices = new Uint32Array(3 * count);
    let length = 0;
    let invalidCount = 0;
    yield* inChunks(count, (from, to) => {
        for (let triangle = from; triangle < to; triangle++) {
            let sum = 0;
            let restarts = false;
            for (let corner = 0; corner < 3; corner++) {
                const slot = base + cornerVertex(type, triangle, corner);
                const vertex = stored ? stored[slot] + baseVertex : slot;
                restarts ||= vertex - baseVertex === restart;
                sum += positions[3 * vertex] ** 2 + positions[3 * vertex + 1] ** 2 + positions[3 * vertex + 2] ** 2;
                indices[length + corner] = vertex;
            }
            if (sum <= MAX_COORDINATE ** 2) {
                length += 3;
            } else if (!restarts) {
                invalidCount++;
            }
        }
    });
    return { positions, indices: indices.subarray(0, length), invalidCount };
}
