import { EVEN_STEP_U, EVEN_STEP_V } from '../../geometry/even-steps.js';
import { between, triangleAt } from '../solid/points.js';
import type { Corners, Point } from '../solid/points.js';
import { loadPlane } from '../solid/triangle-distance.js';

/**
 * Gives a function that spreads points over each triangle it is called with, one for every `share` of area. What is
 * left over is carried to the next, so triangles should come in spatial order.
 */
export function areaSampler(
    corners: Corners,
    share: number,
    visit: (point: Point, triangle: number) => void
): (triangle: number) => void {
    let [owed, taken] = [share / 2, 0];
    return (triangle) => {
        for (owed += loadPlane(corners, 9 * triangle); owed > share; owed -= share) {
            const [a, b, c] = triangleAt(corners, triangle);
            taken++;
            visit(between(a, between(b, c, (taken * EVEN_STEP_U) % 1), Math.sqrt((taken * EVEN_STEP_V) % 1)), triangle);
        }
    };
}

export function totalArea(corners: Corners): number {
    let area = 0;
    for (let at = 0; at < corners.length; at += 9) {
        area += loadPlane(corners, at);
    }
    return area;
}
