import type { SlicedWork } from '../../geometry/sliced-work.js';
import {
    areaVector,
    dot,
    eachSliced,
    magnitude,
    middle,
    minus,
    plus,
    pointAt,
    scaled,
    triangleAt,
    unit
} from '../solid/points.js';
import type { Corners, Point } from '../solid/points.js';

/** A head is where the radius falls by this factor within this share of the length, which a plain cone's does not. */
const HEAD_WIDENING = 1.3;
const HEAD_STEP = 0.08;
const MAX_HEAD_SHARE = 0.6;

/** In its own radii. Anything longer is a thick part of the shank, and must be in the bone. */
const MAX_HEAD_LENGTH = 3;

/** The axis about which some triangles are most nearly a solid of revolution, pointing either way. */
export function* axisOfShape(corners: Corners): SlicedWork<Point> {
    const origin = pointAt(corners, 0);
    let [total, sum] = [0, scaled(origin, 0)];
    let moments = [sum, sum, sum];
    const add = (index: number): void => {
        const triangle = triangleAt(corners, index).map((corner) => minus(corner, origin));
        const area = magnitude(areaVector(triangle));
        // The middles of the edges integrate a quadratic exactly.
        triangle.forEach((corner, i) => {
            const point = middle([corner, triangle[(i + 1) % 3]]);
            total += area;
            sum = plus(sum, point, area);
            moments = moments.map((row, axis) => plus(row, point, area * point[axis]));
        });
    };
    yield* eachSliced(corners.length / 9, add, 512);
    const spread = moments.map((row, axis) => plus(row, sum, -sum[axis] / total));

    // Less their mean, the greatest eigenvalue is the odd one out, whether the peg is slender or squat.
    const mean = (spread[0][0] + spread[1][1] + spread[2][2]) / 3;
    let axis: Point = [0.31, 0.47, 0.83];
    for (let i = 0; i < 100; i++) {
        const last = axis;
        axis = unit(spread.map((row, each) => dot(row, last) - mean * last[each]));
    }
    return Number.isFinite(axis[0]) ? axis : [0, 0, 1];
}

/** The outline of a peg that lies along z, with its tip ahead. */
export class PegProfile {
    readonly start: number = Infinity;
    readonly end: number = -Infinity;

    /** Where its axis crosses z = 0: the middle of its front half, which no lopsided head can shift. */
    readonly centre: Point;

    constructor(private readonly corners: Corners) {
        for (let i = 2; i < corners.length; i += 3) {
            this.start = Math.min(this.start, corners[i]);
            this.end = Math.max(this.end, corners[i]);
        }
        const middles = [0, 1].map((axis) => {
            let [low, high] = [Infinity, -Infinity];
            for (let i = 0; i < corners.length; i += 3) {
                if (2 * corners[i + 2] >= this.start + this.end) {
                    low = Math.min(low, corners[i + axis]);
                    high = Math.max(high, corners[i + axis]);
                }
            }
            return (low + high) / 2;
        });
        this.centre = [...middles, 0];
    }

    /** The greatest radius from some z on. */
    radiusBeyond(z: number): number {
        const { corners: c, centre } = this;
        let most = 0;
        for (let i = 0; i < c.length; i += 3) {
            // A corner that is short of z slides along its edge.
            const j = i % 9 === 6 ? i - 6 : i + 3;
            if (c[i + 2] >= z || c[j + 2] >= z) {
                const t = c[i + 2] >= z ? 0 : (z - c[i + 2]) / (c[j + 2] - c[i + 2]);
                const x = c[i] + t * (c[j] - c[i]) - centre[0];
                const y = c[i + 1] + t * (c[j + 1] - c[i + 1]) - centre[1];
                most = Math.max(most, x * x + y * y);
            }
        }
        return Math.sqrt(most);
    }

    /** The z at which its head ends; its start if it has none. */
    *headEnd(): SlicedWork<number> {
        const { start, end } = this;
        const step = HEAD_STEP * (end - start);
        for (let i = Math.floor((2 * MAX_HEAD_SHARE) / HEAD_STEP); i >= 0; i--) {
            let [wide, narrow] = [start + (i * step) / 2, start + (i * step) / 2 + step];
            const shank = this.radiusBeyond(narrow);
            if (this.radiusBeyond(wide) > HEAD_WIDENING * shank) {
                for (let halvings = 0; halvings < 24; halvings++) {
                    const z = (wide + narrow) / 2;
                    [wide, narrow] = this.radiusBeyond(z) > 1.1 * shank ? [z, narrow] : [wide, z];
                    yield;
                }
                if (narrow - start <= MAX_HEAD_LENGTH * this.radiusBeyond(start)) {
                    return narrow;
                }
            }
            yield;
        }
        return start;
    }
}
