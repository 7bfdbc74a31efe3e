import type { Entity } from 'playcanvas';

import type { Affine } from '../geometry/affine.js';
import { Bounds } from '../geometry/bounds.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import type { Member } from './docking-scene.js';
import type { Peg } from './pegs/peg.js';
import { prepareSeat } from './seat/seat.js';
import type { Seat } from './seat/seat.js';
import {
    composed,
    distance,
    inverse,
    joinCorners,
    middle,
    selectTriangles,
    transformed,
    triangleAt
} from './solid/points.js';
import type { Corners, Point } from './solid/points.js';
import { Shape } from './solid/shape.js';
import { boxCorners } from './solid/triangle-tree.js';
import { weldCorners } from './solid/weld.js';

/** A marker that is given the peg's very diameter still holds it. */
const MARKER_RADIUS = 0.5005;

/** The part without its pegs, in the part's frame. */
export interface PartBody {
    readonly seat: Seat | null;

    /** All its faces; null for a part that is only pegs. */
    readonly all: Shape | null;

    /** Its faces that are not seat, and so must stay out of the target. */
    readonly outer: Shape | null;

    /** The triangles that each marker selects. */
    readonly marked: readonly Corners[];
}

export interface PartPeg {
    readonly entity: Entity;

    /** Null if it has no triangles. */
    readonly peg: Peg | null;

    /** To the nearest other peg. */
    readonly pegDistance: number;
}

export interface PartModel extends PartBody {
    readonly pegs: readonly PartPeg[];

    /** Where it meets the target, about which it is turned; and the end of its axis. */
    readonly entry: Point;
    readonly tip: Point;

    /** A ball round all of it. */
    readonly centre: Point;
    readonly radius: number;
}

/** A marker is open at the tip, so that one that is too short cannot hide the end of a peg from the verdict. */
function isMarked(corners: Corners, triangle: number, toMarker: Affine): boolean {
    const points = triangleAt(corners, triangle).map((corner) => transformed(toMarker, corner));
    return middle(points)[1] <= 0.5 && points.every(([x, , z]) => x * x + z * z <= MARKER_RADIUS ** 2);
}

/** The rim of a pocket meets the target wherever the seat does, so only faces that do not touch the seat count. */
function* awayFromSeat(others: Corners, seat: Seat): SlicedWork<Corners> {
    const first = seat.tree.corners.length / 3;
    const vertices = yield* weldCorners(joinCorners(seat.tree.corners, others), 1e-5 * seat.diameter);
    return yield* selectTriangles(others, (i) =>
        [0, 1, 2].every((corner) => vertices[first + 3 * i + corner] >= first)
    );
}

/**
 * @param fitting - The meshes of the `seat` entity; null if the seat is to be found on the body.
 * @param markers - From a unit cylinder along Y to the part's frame.
 */
export function* prepareBody(body: Corners, fitting: Corners | null, markers: readonly Affine[]): SlicedWork<PartBody> {
    const marked: Corners[] = [];
    const pieces = [body, fitting ?? new Float64Array()];
    for (const toMarker of markers.map(inverse)) {
        let selected: Corners = new Float64Array();
        for (const [i, corners] of pieces.entries()) {
            selected = joinCorners(
                selected,
                yield* selectTriangles(corners, (each) => isMarked(corners, each, toMarker))
            );
            pieces[i] = yield* selectTriangles(corners, (each) => !isMarked(corners, each, toMarker));
        }
        marked.push(selected);
    }
    const { seat, others } = yield* prepareSeat(
        pieces[Number(fitting !== null)],
        marked.reduce(joinCorners, new Float64Array())
    );
    const rest = fitting ? joinCorners(others, pieces[0]) : others;
    const outer = seat?.width === null ? yield* awayFromSeat(rest, seat) : rest;
    const all = joinCorners(pieces[0], pieces[1]);
    return {
        seat,
        all: all.length > 0 ? yield* Shape.build(all) : null,
        outer: outer.length > 0 ? yield* Shape.build(outer) : null,
        marked
    };
}

export function* assemblePart(
    body: PartBody,
    members: readonly Member[],
    pegs: readonly (Peg | null)[]
): SlicedWork<PartModel> {
    const bounds = new Bounds();
    const present = pegs.filter((peg) => peg !== null);
    const points = present.flatMap(({ frame, whole: { tree } }) =>
        boxCorners(tree, 0).map((corner) => transformed(frame, corner))
    );
    [...points, ...(body.all ? boxCorners(body.all.tree, 0) : [])].forEach(([x, y, z]) => bounds.addPoint(x, y, z));

    const distances = pegs.map(() => Infinity);
    for (const [i, peg] of pegs.entries()) {
        for (const [j, other] of pegs.slice(0, i).entries()) {
            if (peg && other) {
                const placement = composed(inverse(other.frame), peg.frame);
                const apart = peg.whole.distanceTo(other.whole, placement, Math.max(distances[i], distances[j]));
                [distances[i], distances[j]] = [Math.min(distances[i], apart), Math.min(distances[j], apart)];
                yield;
            }
        }
    }

    const onAxes = (end: 'entry' | 'end'): Point =>
        middle(present.map((peg) => transformed(peg.frame, [0, 0, peg[end]])));
    const entry = body.seat?.centre ?? onAxes('entry');
    return {
        ...body,
        pegs: members.map(({ entity }, i) => ({ entity, peg: pegs[i], pegDistance: distances[i] })),
        entry,
        tip: present.length > 0 ? onAxes('end') : [entry[0], entry[1], bounds.max[2]],
        centre: bounds.empty ? entry : middle([bounds.min, bounds.max]),
        radius: bounds.empty ? 0 : distance(bounds.min, bounds.max) / 2
    };
}
