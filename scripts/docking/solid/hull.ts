import type { Corners, Point } from './points.js';

/** Directions in a plane through the axis, from straight back to straight ahead. */
const LAST = 128;
const OUTWARD = /* @__PURE__ */ Float64Array.from({ length: LAST + 1 }, (_, i) => Math.sin((Math.PI * i) / LAST));
const FORWARD = /* @__PURE__ */ Float64Array.from({ length: LAST + 1 }, (_, i) => -Math.cos((Math.PI * i) / LAST));

/** The normal of the plane that `heightOf` last measured from. */
export const slope = /* @__PURE__ */ new Float64Array(3);

/** A convex hull of revolution about an axis along z. Round a peg it is so snug that few triangles need an exact test. */
export class Hull {
    private readonly supports = new Float64Array(LAST + 1).fill(-Infinity);
    private readonly axis: Float64Array;

    /** The direction that faced the last point. */
    private facing = 0;

    constructor(axis: Point) {
        this.axis = Float64Array.from(axis);
    }

    include(corners: Corners, at: number): void {
        const { supports, axis } = this;
        const radius = Math.sqrt((corners[at] - axis[0]) ** 2 + (corners[at + 1] - axis[1]) ** 2);
        for (let i = 0; i <= LAST; i++) {
            supports[i] = Math.max(supports[i], radius * OUTWARD[i] + corners[at + 2] * FORWARD[i]);
        }
    }

    /** How far a point is beyond the plane that faces it. Any other plane would give a bound too, but a weaker one. */
    heightOf(point: Corners): number {
        const { supports, axis } = this;
        const x = point[0] - axis[0];
        const y = point[1] - axis[1];
        const z = point[2];
        const radius = Math.sqrt(x * x + y * y);

        // A search asks about neighbours in turn, so the climb is short. From a plane that faces away, it could stall.
        let best = this.facing;
        let height = radius * OUTWARD[best] + z * FORWARD[best] - supports[best];
        if (height < 0) {
            best = LAST / 2;
            height = radius - supports[best];
        }
        for (let step = 1, start = best; step >= -1 && best === start; step -= 2) {
            for (let next = best + step; next >= 0 && next <= LAST; next += step) {
                const over = radius * OUTWARD[next] + z * FORWARD[next] - supports[next];
                if (over <= height) {
                    break;
                }
                height = over;
                best = next;
            }
        }
        this.facing = best;
        const outward = OUTWARD[best] / (radius || 1);
        slope[0] = x * outward;
        slope[1] = y * outward;
        slope[2] = FORWARD[best];
        return height;
    }
}
