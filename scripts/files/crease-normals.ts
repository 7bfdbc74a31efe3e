import { Vec3 } from 'playcanvas';

import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import type { MeshData } from './parse-mesh-file.js';

/** Faces that meet at over 50 degrees make a sharp edge. */
const CREASE_COSINE = 0.64;

export interface ShadedMesh extends MeshData {
    normals: Float32Array;
}

/** Normals that are smooth on a bone and sharp on a machined edge. A point on a crease becomes several vertices. */
export function* withCreaseNormals({ positions, indices }: MeshData): SlicedWork<ShadedMesh> {
    // A point's vertices are a linked list. Links hold an index plus one.
    const firstVertex = new Uint32Array(positions.length / 3);
    const nextVertex = new Uint32Array(indices.length);
    const points = new Float32Array(3 * indices.length);
    const normals = new Float32Array(3 * indices.length);
    const vertexIndices = new Uint32Array(indices.length);
    const [a, b, c, face, sum] = Array.from({ length: 5 }, () => new Vec3());
    let count = 0;

    const vertexFacing = (point: number, area: number): number => {
        for (let link = firstVertex[point]; link > 0; link = nextVertex[link - 1]) {
            load(sum, normals, link - 1);
            if (sum.dot(face) >= CREASE_COSINE * area * sum.length()) {
                return link - 1;
            }
        }
        nextVertex[count] = firstVertex[point];
        firstVertex[point] = count + 1;
        load(sum, positions, point).toArray(points, 3 * count);
        return count++;
    };

    yield* inChunks(indices.length / 3, (from, to) => {
        for (let first = 3 * from; first < 3 * to; first += 3) {
            load(a, positions, indices[first]);
            face.cross(load(b, positions, indices[first + 1]).sub(a), load(c, positions, indices[first + 2]).sub(a));
            const area = face.length();
            for (let corner = first; corner < first + 3; corner++) {
                const vertex = vertexFacing(indices[corner], area);
                load(sum, normals, vertex)
                    .add(face)
                    .toArray(normals, 3 * vertex);
                vertexIndices[corner] = vertex;
            }
        }
    });
    yield* inChunks(count, (from, to) => {
        for (let vertex = from; vertex < to; vertex++) {
            load(sum, normals, vertex);
            (sum.equals(Vec3.ZERO) ? Vec3.UP : sum.normalize()).toArray(normals, 3 * vertex);
        }
    });
    return { positions: points.slice(0, 3 * count), normals: normals.slice(0, 3 * count), indices: vertexIndices };
}

function load(vector: Vec3, array: Float32Array, index: number): Vec3 {
    return vector.set(array[3 * index], array[3 * index + 1], array[3 * index + 2]);
}
