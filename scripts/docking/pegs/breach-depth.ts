import type { Affine } from '../../geometry/affine.js';
import { nearestToPoint } from '../solid/nearest.js';
import { between, distance, middle, transformed, triangleAt } from '../solid/points.js';
import type { Point } from '../solid/points.js';
import type { Solid } from '../solid/solid.js';
import { heightOf, pointDistance } from '../solid/triangle-distance.js';
import { boxCorners } from '../solid/triangle-tree.js';
import type { TriangleTree } from '../solid/triangle-tree.js';

/** In millimetres. The search ends when no point can be this much further out, or after this many steps. */
const ACCURACY = 0.005;
const MAX_STEPS = 150;

/** A sliver is worth a longer search, until some point of it is found. */
const MAX_STEPS_TO_FIRST_POINT = 1500;

/** A piece of the peg, none of which is further out than `bound`. */
interface Piece {
    readonly bound: number;
    split(): void;
}

const probe = /* @__PURE__ */ new Float64Array(3);

/**
 * The point of a peg's surface that is furthest outside a solid, by branch and bound. The point is null if none is
 * found outside.
 *
 * @param placement - From the peg's frame to the solid's.
 */
export function findBreach(peg: TriangleTree, placement: Affine, solid: Solid): { depth: number; point: Point | null } {
    const { tree } = solid;
    const breach = { depth: 0, point: null as Point | null };
    const pieces: Piece[] = [];
    const placed = (points: Point[]): Point[] => points.map((point) => transformed(placement, point));

    const distanceToFace = (point: Point, triangle: number): number => {
        probe.set(point);
        return pointDistance(probe, tree.corners, 9 * triangle, Infinity);
    };
    const tryPoint = (point: Point): void => {
        // Finding one face within the depth so far is quick, and rules the point out.
        if (nearestToPoint(tree, point, breach.depth, breach.depth).triangle < 0 && !solid.contains(point)) {
            Object.assign(breach, { depth: nearestToPoint(tree, point).distance, point });
        }
    };
    const add = (points: Point[], onPeg: boolean, split: () => void): void => {
        const centre = middle(points);
        const radius = Math.max(...points.map((point) => distance(point, centre)));
        const slack = radius / 8;
        const { triangle: face, distance: apart } = nearestToPoint(tree, centre, Infinity, slack);

        // The distance to one face is convex, so it is greatest at a corner. And no distance changes faster than 1.
        const distances = points.map((point) => distanceToFace(point, face) * (heightOf(probe, 0) < 0 ? -1 : 1));
        const furthest = Math.max(...distances.map(Math.abs));
        const bound =
            furthest > breach.depth && solid.contains(centre) ? Math.min(furthest, radius + slack - apart) : furthest;
        if (bound > breach.depth) {
            (onPeg ? [points[distances.indexOf(Math.max(...distances))], centre] : []).forEach(tryPoint);
            pieces.push({ bound, split });
        }
    };
    const addTriangle = (triangle: Point[]): void =>
        add(triangle, true, () => {
            const lengths = triangle.map((corner, i) => distance(corner, triangle[(i + 1) % 3]));
            const [a, b, c] = [0, 1, 2].map((i) => triangle[(lengths.indexOf(Math.max(...lengths)) + i) % 3]);
            addTriangle([a, between(a, b, 0.5), c]);
            addTriangle([between(a, b, 0.5), b, c]);
        });
    const addNode = (node: number): void => {
        add(placed(boxCorners(peg, node)), false, () => {
            for (let i = peg.firsts[node]; i < peg.firsts[node + 1]; i++) {
                addTriangle(placed(triangleAt(peg.corners, i)));
            }
            if (peg.skips[node] > node + 1) {
                addNode(node + 1);
                addNode(peg.skips[node + 1]);
            }
        });
    };

    addNode(0);
    for (let step = 0; step < (breach.point ? MAX_STEPS : MAX_STEPS_TO_FIRST_POINT) && pieces.length > 0; step++) {
        const best = pieces.reduce((most, { bound }, i) => (bound > pieces[most].bound ? i : most), 0);
        const [piece] = pieces.splice(best, 1);
        if (piece.bound <= (breach.point ? breach.depth + ACCURACY : 0)) {
            break;
        }
        piece.split();
    }
    return breach;
}
