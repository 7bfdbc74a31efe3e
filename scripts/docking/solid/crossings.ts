import { frameAlong, unit } from './points.js';
import type { Point } from './points.js';
import type { TriangleTree } from './triangle-tree.js';

/** No modelled wall is parallel to this. */
export const SKEW_DIRECTION = /* @__PURE__ */ unit([0.5377, 0.7091, 0.4561]);

/** @param entering - 1 if the ray meets the triangle's front, and -1 if its back. */
export type CrossingVisitor = (triangle: number, distance: number, entering: number) => void;

/** Casts a ray from a point, and visits all that it crosses from `near` to `far`, in no order. */
export type RayCaster = (from: Point, near: number, far: number, visit: CrossingVisitor) => void;

/**
 * The side of an edge on which the origin lies. The edge's reverse gives exactly the opposite, and an origin on the
 * edge counts as moved a little, so a ray through an edge or a vertex crosses a surface exactly once.
 */
function sideOf(area: number, ax: number, ay: number, bx: number, by: number): number {
    return Math.sign(area || ay - by || bx - ax);
}

/** @param along - Of unit length. */
export function rayCaster({ corners: c, boxes, skips, firsts }: TriangleTree, along: Point): RayCaster {
    const [ux, uy, uz, vx, vy, vz, wx, wy, wz] = frameAlong(along);
    const [rx, ry, rz] = along.map((value) => 1 / (value || 1e-300));
    return ([x, y, z], near, far, visit) => {
        // Boxes are widened by more than the rounding of the triangle test, which alone decides.
        const pad = 1e-12 * (1 + Math.abs(x) + Math.abs(y) + Math.abs(z));
        for (let node = 0; node < skips.length;) {
            const x0 = (boxes[6 * node] - x - pad) * rx;
            const y0 = (boxes[6 * node + 1] - y - pad) * ry;
            const z0 = (boxes[6 * node + 2] - z - pad) * rz;
            const x1 = (boxes[6 * node + 3] - x + pad) * rx;
            const y1 = (boxes[6 * node + 4] - y + pad) * ry;
            const z1 = (boxes[6 * node + 5] - z + pad) * rz;
            const entry = Math.max(near, rx > 0 ? x0 : x1, ry > 0 ? y0 : y1, rz > 0 ? z0 : z1);
            if (!(entry <= Math.min(far, rx > 0 ? x1 : x0, ry > 0 ? y1 : y0, rz > 0 ? z1 : z0))) {
                node = skips[node];
                continue;
            }
            for (let i = 9 * firsts[node++]; i < 9 * firsts[node]; i += 9) {
                const ax = (c[i] - x) * ux + (c[i + 1] - y) * uy + (c[i + 2] - z) * uz;
                const ay = (c[i] - x) * vx + (c[i + 1] - y) * vy + (c[i + 2] - z) * vz;
                const bx = (c[i + 3] - x) * ux + (c[i + 4] - y) * uy + (c[i + 5] - z) * uz;
                const by = (c[i + 3] - x) * vx + (c[i + 4] - y) * vy + (c[i + 5] - z) * vz;
                const cx = (c[i + 6] - x) * ux + (c[i + 7] - y) * uy + (c[i + 8] - z) * uz;
                const cy = (c[i + 6] - x) * vx + (c[i + 7] - y) * vy + (c[i + 8] - z) * vz;
                const p = bx * cy - by * cx;
                const q = cx * ay - cy * ax;
                const r = ax * by - ay * bx;
                const side = sideOf(p, bx, by, cx, cy);
                if (side === sideOf(q, cx, cy, ax, ay) && side === sideOf(r, ax, ay, bx, by)) {
                    const az = (c[i] - x) * wx + (c[i + 1] - y) * wy + (c[i + 2] - z) * wz;
                    const bz = (c[i + 3] - x) * wx + (c[i + 4] - y) * wy + (c[i + 5] - z) * wz;
                    const cz = (c[i + 6] - x) * wx + (c[i + 7] - y) * wy + (c[i + 8] - z) * wz;
                    const distance = (p * az + q * bz + r * cz) / (p + q + r);
                    if (distance > near && distance <= far) {
                        visit(i / 9, distance, -side);
                    }
                }
            }
        }
    };
}

/** The distance to the first crossing beyond `near`; Infinity if there is none. */
export function firstCrossing(cast: RayCaster, from: Point, near = 0): number {
    let first = Infinity;
    cast(from, near, Infinity, (_, distance) => (first = Math.min(first, distance)));
    return first;
}

/**
 * Gives a function that counts how many times a closed surface winds round a point: 1 inside a solid and 0 outside.
 *
 * @param weight - What each triangle counts for, by its source.
 */
export function windingCounter(
    tree: TriangleTree,
    weight: (source: number) => number = () => 1
): (point: Point) => number {
    const cast = rayCaster(tree, SKEW_DIRECTION);
    return (point) => {
        let winding = 0;
        cast(point, 0, Infinity, (triangle, _, entering) => (winding -= entering * weight(tree.sources[triangle])));
        return winding;
    };
}
