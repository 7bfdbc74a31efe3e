import { Mesh, SEMANTIC_NORMAL, SEMANTIC_TEXCOORD0, calculateNormals } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

import { readTriangles } from '../../geometry/mesh-triangles.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { readAttribute } from '../../geometry/vertex-reader.js';

/** An instance of a single particle would leave most of a GPU's vertex lanes idle. */
const VERTICES_PER_INSTANCE = 4096;

/** The triangles of one particle. */
export interface ParticleShape {
    readonly positions: ArrayLike<number>;
    readonly indices: ArrayLike<number>;
    readonly normals?: ArrayLike<number>;
    readonly uvs?: ArrayLike<number>;
}

/** Many copies of a shape, numbered in the fourth component of their positions. */
export interface ParticleGeometry {
    readonly mesh: Mesh;
    readonly copies: number;

    /** The distance of its furthest vertex. */
    readonly reach: number;
}

export const QUAD: ParticleShape = { positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], indices: [0, 1, 2, 0, 2, 3] };

/** Encloses the unit circle. For a small round picture, one triangle costs less than two. */
export const TRIANGLE: ParticleShape = { positions: [-1.7321, -1, 0, 1.7321, -1, 0, 0, 2, 0], indices: [0, 1, 2] };

/** Each vertex holds its side and the number of its point. */
export function ribbonShape(points: number): ParticleShape {
    const numbers = [...Array(points).keys()];
    return {
        positions: numbers.flatMap((point) => [-1, point, 0, 1, point, 0]),
        indices: numbers.slice(1).flatMap((point) => [-2, -1, 1, -2, 1, 0].map((offset) => 2 * point + offset))
    };
}

function complete<T>(work: SlicedWork<T>): T {
    for (;;) {
        const step = work.next();
        if (step.done) {
            return step.value;
        }
    }
}

/** All of some small meshes as one shape. */
export function meshShape(meshes: readonly Mesh[]): ParticleShape {
    const parts = meshes.map((mesh) => {
        const { positions, indices } = complete(readTriangles(mesh, null));
        const normals = complete(readAttribute(mesh.vertexBuffer, SEMANTIC_NORMAL, 3));
        return {
            positions: [...positions],
            indices: [...indices],
            normals: normals.some(Boolean) ? [...normals] : calculateNormals([...positions], [...indices]),
            uvs: [...complete(readAttribute(mesh.vertexBuffer, SEMANTIC_TEXCOORD0, 2))]
        };
    });
    let vertices = 0;
    return {
        positions: parts.flatMap((part) => part.positions),
        normals: parts.flatMap((part) => part.normals),
        uvs: parts.flatMap((part) => part.uvs),
        indices: parts.flatMap((part) => {
            const first = vertices;
            vertices += part.positions.length / 3;
            return part.indices.map((index) => first + index);
        })
    };
}

export function createGeometry(device: GraphicsDevice, shape: ParticleShape): ParticleGeometry {
    const { positions, indices, normals, uvs } = shape;
    const vertices = positions.length / 3;
    const copies = Math.ceil(VERTICES_PER_INSTANCE / vertices);
    const repeat = (length: number, value: (i: number, copy: number) => number): number[] =>
        Array.from({ length: length * copies }, (_, i) => value(i % length, Math.floor(i / length)));

    const mesh = new Mesh(device);
    const numbered = repeat(4 * vertices, (i, copy) => (i % 4 === 3 ? copy : positions[i - (i >> 2)]));
    mesh.setPositions(numbered, 4);
    mesh.setIndices(repeat(indices.length, (i, copy) => vertices * copy + indices[i]));
    if (normals && uvs) {
        mesh.setNormals(repeat(normals.length, (i) => normals[i]));
        mesh.setUvs(
            0,
            repeat(uvs.length, (i) => uvs[i])
        );
    }
    mesh.update(undefined, false);

    let reach = 0;
    for (let i = 0; i < positions.length; i += 3) {
        reach = Math.max(reach, Math.hypot(positions[i], positions[i + 1], positions[i + 2]) || 0);
    }
    return { mesh, copies, reach };
}
