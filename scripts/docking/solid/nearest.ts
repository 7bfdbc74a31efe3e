import type { Corners, Point } from './points.js';
import { pointDistance, triangleDistance } from './triangle-distance.js';
import { searchTree } from './triangle-tree.js';
import type { TriangleTree } from './triangle-tree.js';

const query = /* @__PURE__ */ new Float64Array(6);

/** From the box in `query` to a node's. */
function boxDistance(boxes: Float64Array, node: number): number {
    const x = Math.max(boxes[6 * node] - query[3], query[0] - boxes[6 * node + 3], 0);
    const y = Math.max(boxes[6 * node + 1] - query[4], query[1] - boxes[6 * node + 4], 0);
    const z = Math.max(boxes[6 * node + 2] - query[5], query[2] - boxes[6 * node + 5], 0);
    return Math.sqrt(x * x + y * y + z * z);
}

/**
 * The triangle nearest a point, and its distance; -1 and `limit` if none is nearer than that.
 *
 * @param slack - The triangle may be this much further than the nearest, which can spare most of the search.
 */
export function nearestToPoint(
    tree: TriangleTree,
    point: Point,
    limit = Infinity,
    slack = 0
): { triangle: number; distance: number } {
    for (let axis = 0; axis < 3; axis++) {
        query[axis] = query[3 + axis] = point[axis];
    }
    const nearest = { triangle: -1, distance: limit };
    const visit = (triangle: number): number => {
        const distance = pointDistance(query, tree.corners, 9 * triangle, nearest.distance);
        if (distance < nearest.distance) {
            nearest.triangle = triangle;
            nearest.distance = distance;
        }
        return nearest.triangle < 0 ? limit : distance - slack;
    };
    searchTree(tree, limit, (node) => boxDistance(tree.boxes, node), visit);
    return nearest;
}

/**
 * From one triangle to those of a tree, or `limit` if that is less.
 *
 * @param towards - A guess at the direction from the tree to the triangle, at most one long. No two things are nearer
 * than they are along it.
 */
export function distanceToTriangle(tree: TriangleTree, c: Corners, limit: number, towards: Float64Array): number {
    const { boxes, corners } = tree;
    const x = towards[0];
    const y = towards[1];
    const z = towards[2];
    const along = (values: Corners, at: number): number => x * values[at] + y * values[at + 1] + z * values[at + 2];
    const start = Math.min(along(c, 0), along(c, 3), along(c, 6));
    for (let axis = 0; axis < 3; axis++) {
        query[axis] = Math.min(c[axis], c[3 + axis], c[6 + axis]);
        query[3 + axis] = Math.max(c[axis], c[3 + axis], c[6 + axis]);
    }
    const bound = (node: number): number => {
        const at = 6 * node;
        const end =
            x * boxes[x > 0 ? at + 3 : at] + y * boxes[y > 0 ? at + 4 : at + 1] + z * boxes[z > 0 ? at + 5 : at + 2];
        return Math.max(boxDistance(boxes, node), start - end);
    };
    return searchTree(tree, limit, bound, (triangle, least) => {
        const at = 9 * triangle;
        const end = Math.max(along(corners, at), along(corners, at + 3), along(corners, at + 6));
        return start - end < least ? triangleDistance(c, 0, corners, at, least) : least;
    });
}
