import { offset, pointDistance, saturate } from './point-distance.js';
import type { Corners } from './points.js';

// A corner or a triangle is given by an array and the index of its first number.

/** The plane that `loadPlane` last found: a unit normal, then its offset. NaN for a triangle without area. */
export const plane = /* @__PURE__ */ new Float64Array(4);

/** Returns the triangle's area. */
export function loadPlane(c: Corners, at: number): number {
    const ux = c[at + 3] - c[at];
    const uy = c[at + 4] - c[at + 1];
    const uz = c[at + 5] - c[at + 2];
    const vx = c[at + 6] - c[at];
    const vy = c[at + 7] - c[at + 1];
    const vz = c[at + 8] - c[at + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const length = Math.sqrt(x * x + y * y + z * z);
    plane[0] = x / length;
    plane[1] = y / length;
    plane[2] = z / length;
    plane[3] = (x * c[at] + y * c[at + 1] + z * c[at + 2]) / length;
    return length / 2;
}

/** Of a corner, over the loaded plane. */
export function heightOf(c: Corners, at: number): number {
    return plane[0] * c[at] + plane[1] * c[at + 1] + plane[2] * c[at + 2] - plane[3];
}

/** Whether a point is over a triangle, whose plane is loaded. */
function isOver(c: Corners, at: number, x: number, y: number, z: number): boolean {
    for (let i = at, j = at + 6; i < at + 9; j = i, i += 3) {
        const ex = c[i] - c[j];
        const ey = c[i + 1] - c[j + 1];
        const ez = c[i + 2] - c[j + 2];
        const inward =
            (x - c[j]) * (plane[1] * ez - plane[2] * ey) +
            (y - c[j + 1]) * (plane[2] * ex - plane[0] * ez) +
            (z - c[j + 2]) * (plane[0] * ey - plane[1] * ex);
        if (!(inward >= 0)) {
            return false;
        }
    }
    return true;
}

/** Between the segments from corner i to j of one array, and from k to l of another. */
function squaredSegmentDistance(a: Corners, i: number, j: number, b: Corners, k: number, l: number): number {
    const ux = a[j] - a[i];
    const uy = a[j + 1] - a[i + 1];
    const uz = a[j + 2] - a[i + 2];
    const vx = b[l] - b[k];
    const vy = b[l + 1] - b[k + 1];
    const vz = b[l + 2] - b[k + 2];
    const wx = a[i] - b[k];
    const wy = a[i + 1] - b[k + 1];
    const wz = a[i + 2] - b[k + 2];
    const uu = ux * ux + uy * uy + uz * uz;
    const vv = vx * vx + vy * vy + vz * vz;
    const uv = ux * vx + uy * vy + uz * vz;
    const uw = ux * wx + uy * wy + uz * wz;
    const vw = vx * wx + vy * wy + vz * wz;

    // Clamp on the first, answer on the second, then answer on the first. A division by zero saturates.
    const t = saturate((uv * saturate((uv * vw - uw * vv) / (uu * vv - uv * uv)) + vw) / vv);
    const s = saturate((uv * t - uw) / uu);
    return (wx + s * ux - t * vx) ** 2 + (wy + s * uy - t * vy) ** 2 + (wz + s * uz - t * vz) ** 2;
}

/** Whether an edge of one triangle passes through another, with both its ends more than `margin` from the plane. */
export function isPierced(face: Corners, faceAt: number, c: Corners, at: number, margin: number): boolean {
    loadPlane(face, faceAt);
    for (let i = at, j = at + 6; i < at + 9; j = i, i += 3) {
        const from = heightOf(c, i);
        const to = heightOf(c, j);
        const t = from / (from - to);
        const x = c[i] + t * (c[j] - c[i]);
        const y = c[i + 1] + t * (c[j + 1] - c[i + 1]);
        const z = c[i + 2] + t * (c[j + 2] - c[i + 2]);
        if (Math.min(from, to) < -margin && Math.max(from, to) > margin && isOver(face, faceAt, x, y, z)) {
            return true;
        }
    }
    return false;
}

/** From the face of one triangle to the corners of another that are over it; 0 if an edge pierces it. */
function faceDistance(face: Corners, faceAt: number, c: Corners, at: number): number {
    let least = isPierced(face, faceAt, c, at, 0) ? 0 : Infinity;
    for (let i = at; i < at + 9; i += 3) {
        const height = Math.abs(heightOf(c, i));
        if (height < least && isOver(face, faceAt, c[i], c[i + 1], c[i + 2])) {
            least = height;
        }
    }
    return least;
}

const corner = /* @__PURE__ */ new Float64Array(3);

/** How far one triangle is from another, at least: the width of the gap across the way from its first corner. */
function separation(a: Corners, aAt: number, b: Corners, bAt: number): number {
    for (let axis = 0; axis < 3; axis++) {
        corner[axis] = a[aAt + axis];
    }
    const apart = pointDistance(corner, b, bAt);
    let fall = 0;
    for (let i = aAt + 3; i < aAt + 9; i += 3) {
        const rise =
            offset[0] * (a[i] - corner[0]) + offset[1] * (a[i + 1] - corner[1]) + offset[2] * (a[i + 2] - corner[2]);
        fall = Math.min(fall, rise);
    }
    // From very near, the way is mostly rounding error.
    return apart > 1e-4 ? apart + fall / apart : 0;
}

/** Between two triangles, or `limit` if that is less. It is quickest with the smaller one first. */
export function triangleDistance(a: Corners, aAt: number, b: Corners, bAt: number, limit: number): number {
    if (separation(a, aAt, b, bAt) >= limit || separation(b, bAt, a, aAt) >= limit) {
        return limit;
    }
    let least = Math.min(faceDistance(a, aAt, b, bAt), faceDistance(b, bAt, a, aAt)) ** 2;
    for (let i = aAt, j = aAt + 6; i < aAt + 9 && least > 0; j = i, i += 3) {
        for (let k = bAt, l = bAt + 6; k < bAt + 9; l = k, k += 3) {
            least = Math.min(least, squaredSegmentDistance(a, i, j, b, k, l));
        }
    }
    return Math.min(Math.sqrt(least), limit);
}
