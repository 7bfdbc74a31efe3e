import { math, Vec3 } from 'playcanvas';

import type { Triple } from './shapes.js';

/** About the distance from a point to a surface, and negative inside it. */
export type Field = (x: number, y: number, z: number) => number;

/** A point on a limb's axis, and the radius there. */
export type Joint = [x: number, y: number, z: number, radius: number];

/** `Math.hypot` is several times slower, and a mesh takes millions of these. */
export function length(x: number, y: number, z = 0): number {
    return Math.sqrt(x * x + y * y + z * z);
}

/** The lesser of two distances, with a fillet of about this radius where they are alike. */
export function smoothMin(a: number, b: number, radius: number): number {
    const overlap = Math.max(radius - Math.abs(a - b), 0);
    return Math.min(a, b) - (overlap * overlap) / (4 * radius);
}

export function smoothMax(a: number, b: number, radius: number): number {
    return -smoothMin(-a, -b, radius);
}

export function blend(radius: number, ...fields: Field[]): Field {
    return (x, y, z) => {
        let distance = fields[0](x, y, z);
        for (let i = 1; i < fields.length; i++) {
            distance = smoothMin(distance, fields[i](x, y, z), radius);
        }
        return distance;
    };
}

export function ellipsoid([cx, cy, cz]: Triple, [rx, ry, rz]: Triple): Field {
    const least = Math.min(rx, ry, rz);
    return (x, y, z) => (length((x - cx) / rx, (y - cy) / ry, (z - cz) / rz) - 1) * least;
}

/** A rounded rod through some joints. */
export function limb(...joints: Joint[]): Field {
    return (x, y, z) => {
        let distance = Infinity;
        for (let i = 1; i < joints.length; i++) {
            const [a, b] = [joints[i - 1], joints[i]];
            const [dx, dy, dz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
            const [px, py, pz] = [x - a[0], y - a[1], z - a[2]];
            const t = math.clamp((px * dx + py * dy + pz * dz) / (dx * dx + dy * dy + dz * dz), 0, 1);
            distance = Math.min(distance, length(px - t * dx, py - t * dy, pz - t * dz) - math.lerp(a[3], b[3], t));
        }
        return distance;
    };
}

/** A convex, nearly flat polygon that is thickened by a radius. */
export function plate(radius: number, ...corners: Triple[]): Field {
    const points = corners.map((corner) => new Vec3(corner));
    const edges = points.map((point, i) => new Vec3().sub2(points[(i + 1) % points.length], point));
    const normal = new Vec3().cross(edges[0], edges[1]).normalize();
    const outwards = edges.map((edge) => new Vec3().cross(edge, normal).normalize());
    const height = ({ x, y, z }: Vec3, from: Vec3, px: number, py: number, pz: number): number =>
        x * (px - from.x) + y * (py - from.y) + z * (pz - from.z);
    return (x, y, z) => {
        let beyond = 0;
        for (let i = 0; i < points.length; i++) {
            beyond = Math.max(beyond, height(outwards[i], points[i], x, y, z));
        }
        return length(beyond, height(normal, points[0], x, y, z)) - radius;
    };
}

/** Smooth noise from -1 to 1, with about one hill a unit. */
export function noise(x: number, y: number, z: number): number {
    const [i, j, k] = [Math.floor(x), Math.floor(y), Math.floor(z)];
    const [u, v, w] = [math.smoothstep(0, 1, x - i), math.smoothstep(0, 1, y - j), math.smoothstep(0, 1, z - k)];
    const near = math.lerp(alongX(i, j, k, u), alongX(i, j + 1, k, u), v);
    return math.lerp(near, math.lerp(alongX(i, j, k + 1, u), alongX(i, j + 1, k + 1, u), v), w);
}

/** A number from -1 to 1 that depends only on three whole numbers. */
export function hash(i: number, j: number, k: number): number {
    let bits = Math.imul(i, 0x27d4eb2d) ^ Math.imul(j, 0x165667b1) ^ Math.imul(k, 0x9e3779b1);
    bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
    return Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) / 2 ** 31;
}

function alongX(i: number, j: number, k: number, share: number): number {
    return math.lerp(hash(i, j, k), hash(i + 1, j, k), share);
}
