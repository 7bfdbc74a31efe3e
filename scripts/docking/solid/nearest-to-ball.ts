import { nearestToPoint } from './nearest.js';
import { offset, pointDistance } from './point-distance.js';
import type { Point } from './points.js';
import type { TriangleTree } from './triangle-tree.js';

const point = /* @__PURE__ */ new Float64Array(3);

/**
 * Lists each triangle that may be the nearest to some point of a ball, and gives their number; 0 if they do not fit.
 *
 * The distance to a triangle or a box is convex, so within the ball it stays above its tangent at the centre. One whose
 * tangent stays above the distance to some place on the surface can never win.
 *
 * @param guesses - Triangles among which to take that place, such as a neighbour's list. With none, it is searched for.
 */
export function listNearestToBall(
    tree: TriangleTree,
    centre: Point,
    radius: number,
    guesses: Uint32Array,
    list: Uint32Array
): number {
    const { corners, boxes, skips, firsts } = tree;
    point.set(centre);
    let [nearest, guess] = [Infinity, guesses.length > 0 ? 0 : nearestToPoint(tree, centre).triangle];
    for (const triangle of guesses) {
        const apart = pointDistance(point, corners, 9 * triangle);
        guess = apart < nearest ? triangle : guess;
        nearest = Math.min(nearest, apart);
    }
    const least = pointDistance(point, corners, 9 * guess);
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
            offset[axis] = point[axis] - Math.min(Math.max(point[axis], boxes[at]), boxes[at + 3]);
        }
        const near = mayWin();
        for (let triangle = firsts[node]; near && triangle < firsts[node + 1]; triangle++) {
            pointDistance(point, corners, 9 * triangle);
            if (mayWin()) {
                if (count === list.length) {
                    return 0;
                }
                list[count++] = triangle;
            }
        }
        node = near ? node + 1 : skips[node];
    }
    return count;
}
