import { applyAffine, cofactor, createAffine, invertAffine, transformCoordinate } from '../../geometry/affine.js';
import type { Affine } from '../../geometry/affine.js';
import { inChunks } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';

// Float64 geometry for code that is not hot. Hot loops work on flat arrays.

/** A point or a direction: three numbers. */
export type Point = readonly number[];

/** Triangles as nine numbers each. */
export type Corners = Float64Array;

export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const magnitude = (a: Point): number => Math.sqrt(dot(a, a));
export const scaled = (a: Point, by: number): Point => [a[0] * by, a[1] * by, a[2] * by];
export const unit = (a: Point): Point => scaled(a, 1 / magnitude(a));
export const plus = (a: Point, b: Point, by = 1): Point => [a[0] + by * b[0], a[1] + by * b[1], a[2] + by * b[2]];
export const minus = (a: Point, b: Point): Point => plus(a, b, -1);
export const distance = (a: Point, b: Point): number => magnitude(minus(a, b));
export const between = (a: Point, b: Point, share: number): Point => plus(a, minus(b, a), share);
export const degrees = (radians: number): number => (radians * 180) / Math.PI;
export const radians = (angle: number): number => (angle * Math.PI) / 180;

export function cross(a: Point, b: Point): Point {
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function pointAt(values: ArrayLike<number>, index: number): Point {
    return [values[3 * index], values[3 * index + 1], values[3 * index + 2]];
}

export function triangleAt(corners: Corners, index: number): Point[] {
    return [pointAt(corners, 3 * index), pointAt(corners, 3 * index + 1), pointAt(corners, 3 * index + 2)];
}

export function middle(points: readonly Point[]): Point {
    return points.reduce((sum, point) => plus(sum, point, 1 / points.length), [0, 0, 0]);
}

/** Along a triangle's normal, and as long as its area. */
export function areaVector([a, b, c]: readonly Point[]): Point {
    return scaled(cross(minus(b, a), minus(c, a)), 0.5);
}

export function transformed(m: Affine, [x, y, z]: Point): Point {
    return [transformCoordinate(m, 0, x, y, z), transformCoordinate(m, 1, x, y, z), transformCoordinate(m, 2, x, y, z)];
}

/** A new transform: `outer` after `inner`. */
export function composed(outer: Affine, inner: Affine): Affine {
    return applyAffine(outer, inner.slice());
}

export function inverse(m: Affine): Affine {
    return invertAffine(createAffine(), m);
}

export function translation(by: Point): Affine {
    return Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, ...by);
}

export function isMirror(m: Affine): boolean {
    return m[0] * cofactor(m, 0, 0) + m[1] * cofactor(m, 0, 1) + m[2] * cofactor(m, 0, 2) < 0;
}

/** A right-handed frame whose z is a unit direction. For -Y, its x is X and its y is Z. */
export function frameAlong(z: Point, origin: Point = [0, 0, 0]): Affine {
    const x = unit(cross(Math.abs(z[2]) < 0.9 ? [0, 0, 1] : [0, -1, 0], z));
    return new Float64Array([...x, ...cross(z, x), ...z, ...origin]);
}

/** What is left of a convex polygon where `height` is not negative. Of a segment, the first two points are. */
export function clipPolygon(polygon: readonly Point[], height: (point: Point) => number, cuts?: Point[]): Point[] {
    const heights = polygon.map(height);
    const kept: Point[] = [];
    polygon.forEach((point, i) => {
        const next = (i + 1) % polygon.length;
        if (heights[i] >= 0) {
            kept.push(point);
        }
        if (heights[i] >= 0 !== heights[next] >= 0) {
            const cut = between(point, polygon[next], heights[i] / (heights[i] - heights[next]));
            kept.push(cut);
            cuts?.push(cut);
        }
    });
    return kept;
}

/** A convex polygon as triangles. */
export function fan(polygon: readonly Point[]): Point[][] {
    return polygon.slice(2).map((point, i) => [polygon[0], polygon[i + 1], point]);
}

/** Calls `visit` for each index, pausing after every `length`. */
export function eachSliced(count: number, visit: (index: number) => void, length?: number): SlicedWork {
    const range = (from: number, to: number): void => {
        for (let i = from; i < to; i++) {
            visit(i);
        }
    };
    return inChunks(count, range, length);
}

export function joinCorners(a: Corners, b: Corners): Corners {
    const both = new Float64Array(a.length + b.length);
    both.set(a);
    both.set(b, a.length);
    return both;
}

export function* transformCorners(corners: Corners, m: Affine): SlicedWork<Corners> {
    const moved = new Float64Array(corners.length);
    yield* eachSliced(corners.length / 3, (i) => {
        for (let axis = 0; axis < 3; axis++) {
            moved[3 * i + axis] = transformCoordinate(m, axis, corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]);
        }
    });
    return moved;
}

/** The corners that some vertices name. */
export function* cornersAt(points: Corners, vertices: Int32Array): SlicedWork<Corners> {
    const corners = new Float64Array(3 * vertices.length);
    yield* eachSliced(vertices.length, (corner) => {
        for (let axis = 0; axis < 3; axis++) {
            corners[3 * corner + axis] = points[3 * vertices[corner] + axis];
        }
    });
    return corners;
}

/** The triangles of `corners` that pass a test, and then some more. */
export function* selectTriangles(
    corners: Corners,
    wanted: (triangle: number) => unknown,
    more: readonly Point[][] = []
): SlicedWork<Corners> {
    const selected = new Float64Array(corners.length + 9 * more.length);
    let length = 0;
    yield* eachSliced(corners.length / 9, (triangle) => {
        for (let i = wanted(triangle) ? 0 : 9; i < 9; i++) {
            selected[length++] = corners[9 * triangle + i];
        }
    });
    yield* eachSliced(more.length, (i) => selected.set(more[i].flat(), length + 9 * i), 2048);
    return selected.subarray(0, length + 9 * more.length);
}
