import type { SlicedWork } from '../../geometry/sliced-work.js';

import { findCuts } from './cuts.js';
import { areaVector, clipPolygon, cross, dot, eachSliced, fan, magnitude, minus, triangleAt, unit } from './points.js';
import type { Point } from './points.js';
import type { RepairedMesh } from './repair.js';
import { Groups, faceOf } from './topology.js';
import { loadPlane } from './triangle-distance.js';

// Where shells overlap, or one passes through itself, some surface lies inside the solid. Without it, the surface that
// is left parts inside from outside everywhere.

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

    /** 1 for each of the former that no other face comes near. */
    readonly plain: Uint8Array;

    /** How many faces are buried, or partly. */
    readonly buried: number;
}

/** @param isExposed - Tests the middle of a convex polygon, given the source and the unit normal. */
export function* findExposure(
    mesh: RepairedMesh,
    isExposed: (polygon: Point[], source: number, normal: Point) => boolean,
    slack: number
): SlicedWork<Exposure> {
    const { corners } = mesh;
    const { sources } = mesh.tree;
    const { edges, valences, patches } = mesh.topology;
    const cuts = yield* findCuts(mesh, slack);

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
    const plain = new Uint8Array(sources.length);
    yield* eachSliced(sources.length, (source) => {
        plain[source] = whole[source] = whole[regions.of(source)];
        buried += Number(!whole[source] && source < patches.length);
    });
    cuts.forEach((_, source) => (plain[source] = 0));
    return { whole, pieces, plain, buried };
}
