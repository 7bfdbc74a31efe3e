import type { Affine } from '../../geometry/affine.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { distanceToTriangle, nearestToPoint } from '../solid/nearest.js';
import { pointDistance } from '../solid/point-distance.js';
import {
    areaVector,
    clipPolygon,
    cross,
    distance,
    dot,
    fan,
    middle,
    minus,
    transformed,
    triangleAt,
    unit
} from '../solid/points.js';
import type { Point } from '../solid/points.js';
import { TOUCHING } from '../solid/shape.js';
import type { Solid } from '../solid/solid.js';
import { heightOf, loadPlane } from '../solid/triangle-distance.js';
import { boxCorners } from '../solid/triangle-tree.js';
import type { TriangleTree } from '../solid/triangle-tree.js';

/** In millimetres. The search ends when no point can be this much further out. */
const ACCURACY = 0.005;

/** A sliver that is thinner than that is worth this many more steps, until some point of it is found. */
const SLIVER_STEPS = 500;

export interface Breach {
    depth: number;

    /** Null if none is found outside. */
    point: Point | null;
}

/** A node of the peg's tree or a convex piece of its surface, none of which is further out than `bound`. */
interface Piece {
    readonly bound: number;
    readonly node: number | null;
    readonly corners: Point[];

    /** The solid's face that is near it. */
    readonly face: number;
}

const probe = /* @__PURE__ */ new Float64Array(9);
const NO_DIRECTION = /* @__PURE__ */ new Float64Array(3);

/**
 * Where to cut a polygon. Cuts just under a face and along its edges leave a piece whose bound is exact, which ends the
 * search at once where a peg lies along a wall. Beside a smaller face, the polygon is halved.
 */
function cutFor(polygon: Point[], face: Point[]): (point: Point) => number {
    const furthestFrom = (from: Point): Point =>
        polygon.reduce((a, b) => (distance(a, from) > distance(b, from) ? a : b));
    const start = furthestFrom(polygon[0]);
    const end = furthestFrom(start);
    const normal = unit(areaVector(face));
    const through =
        (origin: Point, along: Point, lift = 0) =>
        (point: Point): number =>
            dot(minus(point, origin), along) + lift;
    const cuts = face.some((corner) => 4 * distance(corner, face[0]) > distance(start, end))
        ? [
              through(face[0], normal, ACCURACY / 2),
              ...face.map((corner, i) => through(corner, unit(cross(normal, minus(face[(i + 1) % 3], corner)))))
          ]
        : [];
    const divides = (height: (point: Point) => number): boolean =>
        polygon.some((point) => height(point) > ACCURACY / 4) && polygon.some((point) => height(point) < -ACCURACY / 4);
    return cuts.find(divides) ?? through(middle([start, end]), minus(end, start));
}

/**
 * The point of a peg's surface that is furthest outside a solid, by branch and bound.
 *
 * @param placement - From the peg's frame to the solid's.
 */
export function* findBreach(peg: TriangleTree, placement: Affine, solid: Solid): SlicedWork<Breach> {
    const { tree } = solid;
    const breach: Breach = { depth: 0, point: null };

    // In rising order of their bounds.
    const pieces: Piece[] = [];
    const placed = (points: Point[]): Point[] => points.map((point) => transformed(placement, point));

    const heightOver = (point: Point, face: number): number => {
        probe.set(point);
        loadPlane(tree.corners, 9 * face);
        return pointDistance(probe, tree.corners, 9 * face) * (heightOf(probe, 0) < 0 ? -1 : 1);
    };
    const touches = (triangle: Point[]): boolean => {
        probe.set(triangle.flat());
        return distanceToTriangle(tree, probe, TOUCHING, NO_DIRECTION) < TOUCHING;
    };
    const tryPoint = (point: Point): void => {
        // Finding one face within the depth so far is quick, and rules the point out.
        const { distance: depth } = nearestToPoint(tree, point, Infinity, 0, breach.depth);
        if (depth > breach.depth && !solid.contains(point)) {
            Object.assign(breach, { depth, point });
        }
    };
    const add = (corners: Point[], node: number | null): void => {
        const centre = middle(corners);
        const radius = Math.max(...corners.map((corner) => distance(corner, centre)));
        const slack = (radius * radius) / (8 * (radius + breach.depth)) || 0;
        const { triangle: face, distance: apart } = nearestToPoint(tree, centre, Infinity, slack);

        // The distance to one face is convex, so it is greatest at a corner. And no distance changes faster than 1.
        const heights = corners.map((corner) => heightOver(corner, face));
        let bound = Math.max(...heights.map(Math.abs));
        if (bound > breach.depth && solid.contains(centre)) {
            bound = Math.min(bound, radius + slack - apart);
            bound = bound > breach.depth && (node !== null || fan(corners).some(touches)) ? bound : 0;
        }
        if (bound > breach.depth) {
            const place = pieces.findLastIndex((piece) => piece.bound <= bound) + 1;
            pieces.splice(place, 0, { bound, node, corners, face });
        }
    };
    const addNode = (node: number): void => add(placed(boxCorners(peg, node)), node);
    const split = ({ node, corners, face }: Piece): void => {
        if (node === null) {
            const height = cutFor(corners, triangleAt(tree.corners, face));
            [1, -1].forEach((side) =>
                add(
                    clipPolygon(corners, (point) => side * height(point)),
                    null
                )
            );
        } else if (peg.skips[node] > node + 1) {
            [node + 1, peg.skips[node + 1]].forEach(addNode);
        } else {
            for (let i = peg.firsts[node]; i < peg.firsts[node + 1]; i++) {
                add(placed(triangleAt(peg.corners, i)), null);
            }
        }
    };

    addNode(0);
    let spare = SLIVER_STEPS;
    for (let piece = pieces.pop(); piece; piece = pieces.pop()) {
        const { node, corners, face, bound } = piece;
        if (node === null) {
            tryPoint(corners.reduce((a, b) => (heightOver(a, face) > heightOver(b, face) ? a : b)));
        }
        if (bound <= breach.depth + ACCURACY && (breach.point || spare-- === 0)) {
            break;
        }
        split(piece);
        yield;
    }
    return breach;
}
