import type { SlicedWork } from '../../geometry/sliced-work.js';

import { areaVector, clipPolygon, cross, distance, dot, eachSliced, minus, triangleAt, unit } from './points.js';
import type { Point } from './points.js';
import type { RepairedMesh } from './repair.js';
import { heightOf, isPierced, loadPlane, triangleDistance } from './triangle-distance.js';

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

/** Faces of different patches count as sharing none, and caps as sharing one. */
function sharedVertices(vertices: Int32Array, patches: Int32Array, a: number, b: number): number {
    if (a >= patches.length || b >= patches.length || patches[a] !== patches[b]) {
        return Number(a >= patches.length && b >= patches.length);
    }
    let shared = 0;
    for (let i = 3 * a; i < 3 * a + 3; i++) {
        const vertex = vertices[i];
        shared += Number(
            vertex === vertices[3 * b] || vertex === vertices[3 * b + 1] || vertex === vertices[3 * b + 2]
        );
    }
    return shared;
}

/** For each face that another comes within `slack` of, the segments along which it is cut; there may be none. */
export function* findCuts(mesh: RepairedMesh, slack: number): SlicedWork<Map<number, Point[][]>> {
    const { corners, sources, boxes, skips, firsts } = mesh.tree;
    const { vertices, topology } = mesh;
    const cuts = new Map<number, Point[][]>();
    // Faces that lie in one plane do not cut each other.
    const leavesPlane = (face: number, at: number): boolean =>
        loadPlane(corners, face) > 0 &&
        Math.abs(heightOf(corners, at)) + Math.abs(heightOf(corners, at + 3)) + Math.abs(heightOf(corners, at + 6)) >
            3 * slack;
    const note = (triangle: number, other: number): void => {
        const segment = leavesPlane(9 * triangle, 9 * other)
            ? meeting(triangleAt(corners, triangle), triangleAt(corners, other), slack)
            : [];
        const segments = cuts.get(sources[triangle]) ?? [];
        cuts.set(sources[triangle], segments);
        if (segment.length > 0) {
            segments.push(segment);
        }
    };
    // Neighbours always touch, and count only if they pass through each other.
    const meet = (a: number, b: number, shared: number): boolean =>
        shared > 0
            ? shared === 1 &&
              (isPierced(corners, a, corners, b, slack / 100) || isPierced(corners, b, corners, a, slack / 100))
            : !areApart(corners, a, b, slack) && triangleDistance(corners, a, corners, b, slack) < slack;
    const compareLeaves = (leaf: number, other: number): void => {
        for (let a = firsts[leaf]; a < firsts[leaf + 1]; a++) {
            for (let b = Math.max(firsts[other], a + 1); b < firsts[other + 1]; b++) {
                if (meet(9 * a, 9 * b, sharedVertices(vertices, topology.patches, sources[a], sources[b]))) {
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
