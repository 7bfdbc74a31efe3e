import { offset, pointDistance } from './point-distance.js';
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
 * Lists each triangle that may be the nearest to some point of a ball, and gives their number; 0 if that is over `most`.
 *
 * The distance to a triangle or a box is convex, so within the ball it stays above its tangent at the centre. One whose
 * tangent stays above the distance to the centre's own nearest point can never win.
 */
export function listNearestToBall(
    tree: TriangleTree,
    centre: Point,
    radius: number,
    list: Uint32Array,
    first: number,
    most: number
): number {
    const { corners, boxes, skips, firsts } = tree;
    const nearest = nearestToPoint(tree, centre).triangle;
    const least = pointDistance(query, corners, 9 * nearest);
    const x = offset[0] / least;
    const y = offset[1] / least;
    const z = offset[2] / least;
    const bulge = (radius * radius) / (2 * least) + 1e-9 * least;
    const mayWin = (): boolean => {
        const apart = Math.sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]);
        const lead = apart - least - bulge;
        const squaredTurn = 2 - (2 * (offset[0] * x + offset[1] * y + offset[2] * z)) / apart;
        return apart <= least + 2 * radius && !(lead > 0 && lead * lead > radius * radius * squaredTurn);
    };
    let count = 0;
    for (let node = 0; node < skips.length;) {
        for (let axis = 0, at = 6 * node; axis < 3; axis++, at++) {
            offset[axis] = query[axis] - Math.min(Math.max(query[axis], boxes[at]), boxes[at + 3]);
        }
        const near = mayWin();
        for (let triangle = firsts[node]; near && triangle < firsts[node + 1]; triangle++) {
            pointDistance(query, corners, 9 * triangle);
            if (mayWin()) {
                if (count === most) {
                    return 0;
                }
                list[first + count++] = triangle;
            }
        }
        node = near ? node + 1 : skips[node];
    }
    return count;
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
