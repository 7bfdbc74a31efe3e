import { Mesh } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

/** An instance of a single particle would leave most of a GPU's vertex lanes idle. */
const VERTICES_PER_INSTANCE = 4096;

/** In one draw. More could outlast a phone's GPU watchdog. */
export const MAX_DRAWN_TRIANGLES = 32_000_000;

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
    readonly indicesPerCopy: number;

    /** The most particles in one draw. */
    readonly mostDrawn: number;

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

export function createGeometry(device: GraphicsDevice, shape: ParticleShape, mostCopies: number): ParticleGeometry {
    const { positions, indices, normals, uvs } = shape;
    const vertices = positions.length / 3;
    const copies = Math.min(Math.ceil(VERTICES_PER_INSTANCE / vertices), mostCopies);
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
    return {
        mesh,
        copies,
        indicesPerCopy: indices.length,
        reach,
        mostDrawn: Math.floor(MAX_DRAWN_TRIANGLES / (indices.length / 3))
    };
}
