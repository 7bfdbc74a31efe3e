import { Vec3 } from 'playcanvas';
import type { Mat4, Mesh } from 'playcanvas';

import { Bounds } from '../../geometry/bounds.js';
import { readTriangles, triangleCount } from '../../geometry/mesh-triangles.js';
import { runWhole } from '../../geometry/sliced-work.js';
import { Watch } from '../watch.js';

/** A wall's normal is this near to level, and it is at least this many world units high. */
const WALL = { slope: 0.02, height: 1 };

/** A larger mesh would take too long to read within a frame. */
const MOST_TRIANGLES = 200_000;

const found = /* @__PURE__ */ new WeakMap<Mesh, { watch: Watch; walls: Bounds }>();

function findWalls(mesh: Mesh, matrix: Mat4, walls: Bounds): void {
    const { positions, indices } = runWhole(readTriangles(mesh, null));
    const [normal, edge, ...corners] = Array.from({ length: 5 }, () => new Vec3());
    const [a, b, c] = corners;
    for (let first = 0; first < indices.length; first += 3) {
        corners.forEach((corner, i) =>
            matrix.transformPoint(corner.fromArray(positions, 3 * indices[first + i]), corner)
        );
        normal.cross(normal.sub2(b, a), edge.sub2(c, a));
        const height = Math.max(a.y, b.y, c.y) - Math.min(a.y, b.y, c.y);
        if (height >= WALL.height && Math.abs(normal.y) < WALL.slope * normal.length()) {
            corners.forEach(({ x, y, z }) => walls.addPoint(x, y, z));
        }
    }
}

/** The box round a mesh's upright triangles, in the space to which a matrix takes it. Empty if it has none. */
export function standingWalls(mesh: Mesh, matrix: Mat4, version: unknown): Bounds {
    const known = found.get(mesh) ?? { watch: new Watch(), walls: new Bounds() };
    found.set(mesh, known);
    if (known.watch.noteEach(matrix.data).note(version).changed() && triangleCount(mesh) <= MOST_TRIANGLES) {
        findWalls(mesh, matrix, known.walls.clear());
    }
    return known.walls;
}
