import { pointDistance } from './point-distance.js';
import type { Corners, Point } from './points.js';
import { triangleDistance } from './triangle-distance.js';
import { boxEnd, searchTree } from './triangle-tree.js';
import type { TriangleTree } from './triangle-tree.js';

const query = /* @__PURE__ */ new Float64Array(6);

/** From the box in `query` to a node's. */
function boxDistance(boxes: Float64Array, node: number): number {
    const x = Math.max(boxes[6 * node] - query[3], query[0] - boxes[6 * node + 3], 0);
    const y = Math.max(boxes[6 * node + 1] - query[4], query[1] - boxes[6 * node + 4], 0);
    const z = Math.max(boxes[6 * node + 2] - query[5], query[2] - boxes[6 * node + 5], 0);
    return Math.sqrt(x * x + y * y + z * z);
}

/** Nodes that are yet to be searched, each with its distance. */
const pending: number[] = [];

/**
 * The triangle nearest a point, and its distance; -1 and `limit` if none is nearer than that.
 *
 * @param slack - The triangle may be this much further than the nearest, which can spare most of the search.
 * @param enough - Any triangle that is this near will do.
 */
export function nearestToPoint(
    { corners, boxes, skips, firsts }: TriangleTree,
    point: Point,
    limit = Infinity,
    slack = 0,
    enough = -1
): { triangle: number; distance: number } {
    for (let axis = 0; axis < 3; axis++) {
        query[axis] = query[3 + axis] = point[axis];
    }
    // This is `searchTree` written out: its callbacks would double the time of the commonest query.
    let triangle = -1;
    let distance = limit;
    let top = 0;
    for (let node = 0, apart = skips.length > 0 ? 0 : Infinity; distance > enough;) {
        if (apart < limit && skips[node] > node + 1) {
            const first = boxDistance(boxes, node + 1);
            const second = boxDistance(boxes, skips[node + 1]);
            pending[top++] = first < second ? skips[node + 1] : node + 1;
            pending[top++] = first < second ? second : first;
            node = first < second ? node + 1 : skips[node + 1];
            apart = first < second ? first : second;
            continue;
        }
        for (let each = firsts[node]; apart < limit && each < firsts[node + 1]; each++) {
            const found = pointDistance(query, corners, 9 * each);
            if (found < distance) {
                triangle = each;
                distance = found;
                limit = found - slack;
            }
        }
        if (top === 0) {
            break;
        }
        apart = pending[--top];
        node = pending[--top] | 0;
    }
    return { triangle, distance };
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
    const bound = (node: number): number => Math.max(boxDistance(boxes, node), start - boxEnd(boxes, node, x, y, z));
    return searchTree(tree, limit, bound, (triangle, least) => {
        const at = 9 * triangle;
        const end = Math.max(along(corners, at), along(corners, at + 3), along(corners, at + 6));
        return start - end < least ? triangleDistance(c, 0, corners, at, least) : least;
    });
}
