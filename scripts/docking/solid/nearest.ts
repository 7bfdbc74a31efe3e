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
 * @param enough - The search ends at the first triangle that is as near as this.
 */
export function nearestToPoint(
    tree: TriangleTree,
    point: Point,
    limit = Infinity,
    enough = 0
): { triangle: number; distance: number } {
    for (let axis = 0; axis < 3; axis++) {
        query[axis] = query[3 + axis] = point[axis];
    }
    const nearest = { triangle: -1, distance: limit };
    const visit = (triangle: number, least: number): number => {
        const distance = pointDistance(query, tree.corners, 9 * triangle, least);
        if (distance < least) {
            nearest.triangle = triangle;
            nearest.distance = distance;
        }
        return distance < enough ? 0 : distance;
    };
    searchTree(tree, limit, (node) => boxDistance(tree.boxes, node), visit);
    return nearest;
}

/** From one triangle to those of a tree, or `limit` if that is less. */
export function distanceToTriangle(tree: TriangleTree, c: Corners, limit: number): number {
    for (let axis = 0; axis < 3; axis++) {
        query[axis] = Math.min(c[axis], c[3 + axis], c[6 + axis]);
        query[3 + axis] = Math.max(c[axis], c[3 + axis], c[6 + axis]);
    }
    return searchTree(
        tree,
        limit,
        (node) => boxDistance(tree.boxes, node),
        (triangle, least) => triangleDistance(c, 0, tree.corners, 9 * triangle, least)
    );
}
