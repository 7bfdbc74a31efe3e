import { SEMANTIC_NORMAL, SEMANTIC_TEXCOORD0, Vec3, calculateNormals } from 'playcanvas';
import type { Mesh } from 'playcanvas';

import { readTriangles } from '../../geometry/mesh-triangles.js';
import { runWhole } from '../../geometry/sliced-work.js';
import { readAttribute } from '../../geometry/vertex-reader.js';

import type { ParticleShape } from './particle-geometry.js';

/** A shape's triangles and points. */
type Lists = { [Name in keyof ParticleShape]-?: number[] };

/** Round a closed surface the triangles' areas, taken as vectors, cancel. */
function isClosed({ positions, indices }: Lists): boolean {
    const corner = (i: number): Vec3 => new Vec3().fromArray(positions, 3 * indices[i]);
    const sum = new Vec3();
    let total = 0;
    for (let i = 0; i < indices.length; i += 3) {
        const area = new Vec3().cross(corner(i + 1).sub(corner(i)), corner(i + 2).sub(corner(i)));
        sum.add(area);
        total += area.length();
    }
    return sum.length() <= 0.01 * total;
}

/** Its outside and, if it is open like a leaf, its other side. */
function sidesOf(mesh: Mesh): Lists[] {
    const triangles = runWhole(readTriangles(mesh, null));
    const [positions, indices] = [[...triangles.positions], [...triangles.indices]];
    const stored = [...runWhole(readAttribute(mesh.vertexBuffer, SEMANTIC_NORMAL, 3))];
    const normals = stored.some(Boolean) ? stored : calculateNormals(positions, indices);
    const uvs = [...runWhole(readAttribute(mesh.vertexBuffer, SEMANTIC_TEXCOORD0, 2))];
    const front = { positions, indices, normals, uvs };
    const back = { ...front, indices: indices.toReversed(), normals: normals.map((value) => -value) };
    return isClosed(front) ? [front] : [front, back];
}

/** All of some small meshes as one shape. */
export function meshShape(meshes: readonly Mesh[]): ParticleShape {
    const parts = meshes.flatMap(sidesOf);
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
