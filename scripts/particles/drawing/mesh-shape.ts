import { SEMANTIC_NORMAL, SEMANTIC_TEXCOORD0, calculateNormals } from 'playcanvas';
import type { Mesh } from 'playcanvas';

import { isClosed } from '../../geometry/closed-surface.js';
import { readTriangles } from '../../geometry/mesh-triangles.js';
import { runWhole } from '../../geometry/sliced-work.js';
import { readAttribute } from '../../geometry/vertex-reader.js';

import type { ParticleShape } from './particle-geometry.js';

/** A shape's triangles and points. */
type Lists = { [Name in keyof ParticleShape]-?: number[] };

/** Its outside and, if it is open like a leaf, its other side. */
function sidesOf(mesh: Mesh): Lists[] {
    const triangles = runWhole(readTriangles(mesh, null));
    const [positions, indices] = [[...triangles.positions], [...triangles.indices]];
    const stored = [...runWhole(readAttribute(mesh.vertexBuffer, SEMANTIC_NORMAL, 3))];
    const normals = stored.some(Boolean) ? stored : calculateNormals(positions, indices);
    const uvs = [...runWhole(readAttribute(mesh.vertexBuffer, SEMANTIC_TEXCOORD0, 2))];
    const front = { positions, indices, normals, uvs };
    const back = { ...front, indices: indices.toReversed(), normals: normals.map((value) => -value) };
    return runWhole(isClosed(triangles)) ? [front] : [front, back];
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
