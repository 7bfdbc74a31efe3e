import type { Affine } from '../../geometry/affine.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import type { Seat } from '../seat/seat.js';
import { rayCaster } from '../solid/crossings.js';
import {
    clipPolygon,
    composed,
    dot,
    eachSliced,
    fan,
    frameAlong,
    inverse,
    middle,
    pointAt,
    scaled,
    selectTriangles,
    transformCorners,
    transformed,
    translation,
    triangleAt,
    unit
} from '../solid/points.js';
import type { Corners, Point } from '../solid/points.js';
import { Shape } from '../solid/shape.js';

import { PegProfile, axisOfShape } from './peg-profile.js';

/** Circles on which the seat is looked for, in the peg's radii: it may have a hole there. */
const RINGS = [1.001, 1.1, 1.5, 2.5];
const RING_POINTS = 12;

/** The share of its length that is a peg's tip end. */
const TIP_SHARE = 0.001;

export interface PegOptions {
    /** Towards its tip, in the part's frame; null to find it from the shape. */
    readonly axis: Point | null;
    readonly entryDepth: number;
    readonly tipBreach: number;
}

/** A peg in a frame of its own, in which it lies on the z axis with its tip ahead. */
export interface Peg {
    /** From that frame to the part's. */
    readonly frame: Affine;
    readonly whole: Shape;

    /** What lies beyond its entry zone, closed by the cut face; null if nothing does. */
    readonly beyond: Shape | null;

    /** That without the length that may break out; null if none may. */
    readonly trunk: Shape | null;
    readonly tip: Shape;
    readonly radius: number;

    /** On its axis: its back end, where it leaves the head and the seat, the end of its entry zone, and its tip. */
    readonly start: number;
    readonly entry: number;
    readonly cut: number;
    readonly end: number;
}

/** What is left of triangles behind a plane, given as an outward unit normal and an offset. */
function* clipTriangles(corners: Corners, plane: readonly number[], close: boolean): SlicedWork<Corners> {
    const depth = (point: Point): number => plane[3] - dot(plane, point);
    const pieces: Point[][] = [];
    const cuts: Point[] = [];
    const clip = (i: number): unknown => pieces.push(...fan(clipPolygon(triangleAt(corners, i), depth, cuts)));
    yield* eachSliced(corners.length / 9, clip, 1024);
    const centre = middle(cuts);
    for (let i = 0; close && i < cuts.length; i += 2) {
        pieces.push([cuts[i], cuts[i + 1], centre]);
    }
    return yield* selectTriangles(new Float64Array(), Boolean, pieces);
}

/** The plane z = ax + by + c, as [a, b, c], ahead of which no seat comes near a peg; null if it meets no seat. */
function seatPlane(seat: Seat, frame: Affine, radius: number, start: number, end: number): Point | null {
    const cast = rayCaster(seat.tree, pointAt(frame, 2));
    const hitsAt = (x: number, y: number): Point[] => {
        let z = -Infinity;
        cast(transformed(frame, [x, y, 0]), start - 2 * radius, end, (_, distance) => (z = Math.max(z, distance)));
        return z > -Infinity ? [[x, y, z]] : [];
    };
    const turns = Array.from({ length: RING_POINTS }, (_, i) => (2 * Math.PI * i) / RING_POINTS);
    const rings = RINGS.map((size) =>
        turns.flatMap((turn) => hitsAt(size * radius * Math.cos(turn), size * radius * Math.sin(turn)))
    );
    const ring = rings.find((hits) => hits.length === RING_POINTS);
    const [a, b] = [0, 1].map((axis) => {
        const sum = (other: number): number => ring?.reduce((total, hit) => total + hit[axis] * hit[other], 0) ?? 0;
        return sum(2) / sum(axis) || 0;
    });
    const hits = [...(ring ?? rings[0]), ...hitsAt(0, 0)];
    return hits.length > 0 ? [a, b, Math.max(...hits.map(([x, y, z]) => z - a * x - b * y))] : null;
}

function* alignPeg(given: Corners, axis: Point): SlicedWork<{ frame: Affine; profile: PegProfile; head: number }> {
    const turned = frameAlong(axis);
    const profile = new PegProfile(yield* transformCorners(given, inverse(turned)));
    return { frame: composed(turned, translation(profile.centre)), profile, head: yield* profile.headEnd() };
}

/** A peg points away from its head, and if it has none, along the insertion. */
function* findAxis(given: Corners): SlicedWork<Point> {
    const line = yield* axisOfShape(given);
    const axis = scaled(line, line[2] < 0 ? -1 : 1);
    const [forwards, backwards] = [yield* alignPeg(given, axis), yield* alignPeg(given, scaled(axis, -1))];
    const widening = ({ head, profile }: typeof forwards): number =>
        head > profile.start ? profile.radiusBeyond(profile.start) / profile.radiusBeyond(head) : 0;
    // Fins near the tip look like a head from the other end, but they are seldom twice as wide as the shank.
    return scaled(axis, widening(backwards) > Math.max(widening(forwards), line[2] ** 2 > 0.5 ? 2 : 1) ? -1 : 1);
}

/** @param given - In the part's frame. */
export function* preparePeg(given: Corners, seat: Seat | null, options: PegOptions): SlicedWork<Peg> {
    const { frame, profile, head } = yield* alignPeg(given, options.axis ?? (yield* findAxis(given)));
    const { start, end } = profile;
    const corners = yield* transformCorners(given, inverse(frame));

    // A thick part that reaches well ahead of the seat is meant to be in the bone.
    const level = seat && seatPlane(seat, frame, profile.radiusBeyond(head), start, end);
    const headEnd = level && head - level[2] > profile.radiusBeyond(start) ? start : head;
    const [a, b, entry] = level && level[2] >= headEnd ? level : [0, 0, headEnd];
    const cut = entry + options.entryDepth;
    const normal = unit([a, b, -1]);
    const lid = [...normal, normal[2] * cut];

    const beyond = yield* clipTriangles(corners, lid, true);
    const trunk = options.tipBreach > 0 && (yield* clipTriangles(beyond, [0, 0, 1, end - options.tipBreach], false));
    return {
        frame,
        whole: yield* Shape.build(corners),
        beyond: beyond.length > 0 ? yield* Shape.build(beyond, lid) : null,
        trunk: trunk && trunk.length > 0 ? yield* Shape.build(trunk, lid) : null,
        tip: yield* Shape.build(yield* clipTriangles(corners, [0, 0, -1, TIP_SHARE * (end - start) - end], false)),
        radius: profile.radiusBeyond(entry + TIP_SHARE * (end - start)),
        start,
        entry,
        cut,
        end
    };
}
