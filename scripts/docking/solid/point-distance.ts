import type { Corners } from './points.js';

/** NaN gives 0. */
export const saturate = (value: number): number => (value > 0 ? Math.min(value, 1) : 0);

/** From the place on a triangle that `pointDistance` last found, to the point. */
export const offset = /* @__PURE__ */ new Float64Array(3);

/** From a point to the triangle whose first number is at an index. */
export function pointDistance(point: Corners, c: Corners, at: number): number {
    const ux = c[at + 3] - c[at];
    const uy = c[at + 4] - c[at + 1];
    const uz = c[at + 5] - c[at + 2];
    const vx = c[at + 6] - c[at];
    const vy = c[at + 7] - c[at + 1];
    const vz = c[at + 8] - c[at + 2];
    const px = point[0] - c[at];
    const py = point[1] - c[at + 1];
    const pz = point[2] - c[at + 2];
    const uu = ux * ux + uy * uy + uz * uz;
    const vv = vx * vx + vy * vy + vz * vz;
    const uv = ux * vx + uy * vy + uz * vz;
    const up = ux * px + uy * py + uz * pz;
    const vp = vx * px + vy * py + vz * pz;

    // The point's foot on the plane is at (s u + t v) / whole.
    const whole = uu * vv - uv * uv;
    let s = vv * up - uv * vp;
    let t = uu * vp - uv * up;

    // A foot outside is nearest an edge that it is beyond. Of two such, it is the one that it leans along from their corner.
    const beyondFar = s + t >= whole;
    if (t <= 0 && (s > 0 || vp <= 0) && (!beyondFar || up < uu)) {
        s = saturate(up / uu);
        t = 0;
    } else if (s <= 0 && (t > 0 || vp > 0) && (!beyondFar || vp < vv)) {
        s = 0;
        t = saturate(vp / vv);
    } else if (beyondFar) {
        t = saturate((vp - up + uu - uv) / (uu + vv - 2 * uv));
        s = 1 - t;
    } else {
        s /= whole;
        t /= whole;
    }
    const x = (offset[0] = px - s * ux - t * vx);
    const y = (offset[1] = py - s * uy - t * vy);
    const z = (offset[2] = pz - s * uz - t * vz);
    return Math.sqrt(x * x + y * y + z * z);
}
