import type { SlicedWork } from '../../geometry/sliced-work.js';

import {
    areaVector,
    clipPolygon,
    cross,
    distance,
    dot,
    eachSliced,
    fan,
    magnitude,
    minus,
    triangleAt,
    unit
} from './points.js';
import type { Point } from './points.js';
import { Groups, faceOf } from './topology.js';
import type { Topology } from './topology.js';
import { heightOf, isPierced, loadPlane, separation } from './triangle-distance.js';
import type { TriangleTree } from './triangle-tree.js';

// Where shells overlap, or one passes through itself, some surface lies inside the solid. Without it, the surface that
// is left parts inside from outside everywhere.

/** Where a triangle meets another, as a segment in its own plane; empty if they do not meet. */
function meeting(triangle: Point[], other: Point[], slack: number): Point[] {
    const normal = unit(areaVector(triangle));
    const height = (point: Point): number => dot(minus(point, triangle[0]), normal);

    // One that only stands on the plane, or stops just short of it, is cut a little way up.
    const side = Math.sign(height(other.reduce((a, b) => (Math.abs(height(a)) > Math.abs(height(b)) ? a : b))));
    const lift = other.some((point) => side * height(point) < -slack) ? 0 : slack;
    let segment: Point[] = [];
    clipPolygon(other, (point) => side * height(point) - lift, segment);
    triangle.forEach((corner, i) => {
        const inward = unit(cross(normal, minus(triangle[(i + 1) % 3], corner)));
        segment = clipPolygon(segment, (point) => dot(minus(point, corner), inward) + slack).slice(0, 2);
    });
    return segment.length === 2 && distance(segment[0], segment[1]) > 4 * slack ? segment : [];
}

/** The segments along which each triangle is met by others, by its source. */
function* findCuts(
    { corners, sources, boxes, skips, firsts }: TriangleTree,
    sharedVertices: (source: number, other: number) => number,
    slack: number
): SlicedWork<Map<number, Point[][]>> {
    const cuts = new Map<number, Point[][]>();
    const note = (triangle: number, other: number): void => {
        const segment = meeting(triangleAt(corners, triangle), triangleAt(corners, other), slack);
        if (segment.length > 0) {
            const segments = cuts.get(sources[triangle]) ?? [];
            segments.push(segment);
            cuts.set(sources[triangle], segments);
        }
    };
    // Faces that lie in one plane do not cut each other.
    const meetsPlane = (face: number, at: number): boolean =>
        loadPlane(corners, face) > 0 &&
        separation(corners, at) < slack &&
        Math.abs(heightOf(corners, at)) + Math.abs(heightOf(corners, at + 3)) + Math.abs(heightOf(corners, at + 6)) >
            3 * slack;
    // Neighbours always touch, and count only if they pass through each other.
    const meet = (a: number, b: number, shared: number): boolean =>
        shared > 0
            ? shared === 1 &&
              (isPierced(corners, a, corners, b, slack / 100) || isPierced(corners, b, corners, a, slack / 100))
            : !areApart(corners, a, b, slack) && meetsPlane(a, b) && meetsPlane(b, a);
    const compareLeaves = (leaf: number, other: number): void => {
        for (let a = firsts[leaf]; a < firsts[leaf + 1]; a++) {
            for (let b = Math.max(firsts[other], a + 1); b < firsts[other + 1]; b++) {
                if (meet(9 * a, 9 * b, sharedVertices(sources[a], sources[b]))) {
                    note(a, b);
                    note(b, a);
                }
            }
        }
    };
    const overlap = (a: number, b: number): boolean => {
        for (let axis = 0; axis < 3; axis++) {
            if (boxes[a + axis] > boxes[b + 3 + axis] + slack || boxes[b + axis] > boxes[a + 3 + axis] + slack) {
                return false;
            }
        }
        return true;
    };
    const compareWithLater = (leaf: number): void => {
        for (let node = leaf; skips[leaf] === leaf + 1 && node < skips.length;) {
            const near = overlap(6 * leaf, 6 * node);
            if (near && skips[node] === node + 1) {
                compareLeaves(leaf, node);
            }
            node = near ? node + 1 : skips[node];
        }
    };
    yield* eachSliced(skips.length, compareWithLater, 32);
    return cuts;
}

function areApart(c: Float64Array, a: number, b: number, slack: number): boolean {
    for (const end = a + 3; a < end; a++, b++) {
        if (
            Math.min(c[a], c[a + 3], c[a + 6]) > Math.max(c[b], c[b + 3], c[b + 6]) + slack ||
            Math.min(c[b], c[b + 3], c[b + 6]) > Math.max(c[a], c[a + 3], c[a + 6]) + slack
        ) {
            return true;
        }
    }
    return false;
}

/** Splits a convex polygon until no segment crosses a piece. */
function* splitAlong(polygon: Point[], normal: Point, segments: Point[][], slack: number): Generator<Point[]> {
    if (polygon.length < 3 || segments.length === 0) {
        yield polygon;
        return;
    }
    const [[start, end]] = segments.splice(segments.length >> 1, 1);
    const across = unit(cross(normal, minus(end, start)));
    for (const side of [1, -1]) {
        const height = (point: Point): number => side * dot(minus(point, start), across);
        const beyond = segments.filter((segment) => segment.some((point) => height(point) > slack));
        const clipped = beyond.map((segment) => clipPolygon(segment, height).slice(0, 2));
        yield* splitAlong(clipPolygon(polygon, height), normal, clipped, slack);
    }
}

/** Which faces are wholly on the solid's surface, and the parts that are of those that are partly so. */
export interface Exposure {
    readonly whole: Uint8Array;
    readonly pieces: { source: number; corners: Point[] }[];

    /** How many faces are buried, or partly. */
    readonly buried: number;
}

/**
 * @param corners - What the tree was built from.
 * @param vertices - Those of the first sources, which `topology` describes. The rest are caps.
 * @param isExposed - Tests the middle of a convex polygon, given the source and the unit normal.
 */
export function* findExposure(
    tree: TriangleTree,
    corners: Float64Array,
    vertices: Int32Array,
    { edges, valences, patches }: Topology,
    isExposed: (polygon: Point[], source: number, normal: Point) => boolean,
    slack: number
): SlicedWork<Exposure> {
    const { sources } = tree;
    const sharedVertices = (a: number, b: number): number => {
        if (a >= patches.length || b >= patches.length || patches[a] !== patches[b]) {
            return a >= patches.length && b >= patches.length ? 1 : 0;
        }
        let shared = 0;
        for (let i = 3 * a; i < 3 * a + 3; i++) {
            const vertex = vertices[i];
            shared += Number(
                vertex === vertices[3 * b] || vertex === vertices[3 * b + 1] || vertex === vertices[3 * b + 2]
            );
        }
        return shared;
    };
    const cuts = yield* findCuts(tree, sharedVertices, slack);

    // Faces that are connected without a cut between them share their fate: the first, last and largest vote on it.
    const regions = new Groups(sources.length);
    yield* eachSliced(edges.length, (side) => {
        const [a, b] = [faceOf(side), faceOf(edges[side])];
        if (a !== b && valences[edges[side]] === 2 && !cuts.has(a) && !cuts.has(b)) {
            regions.join(a, b);
        }
    });
    const [largest, last] = [new Uint32Array(sources.length), new Uint32Array(sources.length)];
    const areas = new Float64Array(sources.length);
    yield* eachSliced(sources.length, (source) => {
        const [region, area] = [regions.of(source), loadPlane(corners, 9 * source)];
        last[region] = source;
        if (area > areas[region]) {
            areas[region] = area;
            largest[region] = source;
        }
    });

    const whole = new Uint8Array(sources.length);
    const pieces: Exposure['pieces'] = [];
    let buried = 0;
    for (let source = 0; source < sources.length; source++) {
        if (areas[source] > 0 && last[source] > source) {
            const votes = [source, last[source], largest[source]].filter((voter) => {
                const triangle = triangleAt(corners, voter);
                return isExposed(triangle, source, unit(areaVector(triangle)));
            });
            whole[source] = Number(votes.length >= 2);
            yield;
        } else if (areas[source] > 0) {
            const triangle = triangleAt(corners, source);
            const normal = unit(areaVector(triangle));
            const before = pieces.length;
            whole[source] = 1;
            for (const polygon of splitAlong(triangle, normal, cuts.get(source) ?? [], slack)) {
                // A cut along an edge leaves a piece without area, which is on neither side.
                if (fan(polygon).every((piece) => magnitude(areaVector(piece)) < 1e-9 * areas[source])) {
                    continue;
                }
                if (isExposed(polygon, source, normal)) {
                    pieces.push(...fan(polygon).map((piece) => ({ source, corners: piece })));
                } else {
                    whole[source] = 0;
                }
                yield;
            }
            pieces.length = whole[source] ? before : pieces.length;
        }
    }
    yield* eachSliced(sources.length, (source) => {
        whole[source] = whole[regions.of(source)];
        buried += Number(!whole[source] && source < patches.length);
    });
    return { whole, pieces, buried };
}
