import { axisLength, transformCoordinate } from '../../geometry/affine.js';
import type { Affine } from '../../geometry/affine.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';

import { SKEW_DIRECTION, rayCaster } from './crossings.js';
import { Hull, slope } from './hull.js';
import { distanceToTriangle, nearestToPoint } from './nearest.js';
import { eachSliced, inverse } from './points.js';
import type { Corners, Point } from './points.js';
import { reachAgainst } from './slabs.js';
import { buildTree, searchTree, treeCentre } from './triangle-tree.js';
import type { TriangleTree } from './triangle-tree.js';
import { findPieces } from './weld.js';

/** Surfaces nearer than this, in millimetres, touch. */
export const TOUCHING = 1e-7;

const local = /* @__PURE__ */ new Float64Array(9);

/** Sets a corner of `local` to a transformed point. */
function place(m: Affine, x: number, y: number, z: number, at: number): void {
    local[at] = transformCoordinate(m, 0, x, y, z);
    local[at + 1] = transformCoordinate(m, 1, x, y, z);
    local[at + 2] = transformCoordinate(m, 2, x, y, z);
}

/** What a shape is measured against: a solid, or another shape. */
interface Obstacle {
    readonly tree: TriangleTree;
    readonly slabs?: Float32Array;
}

/** Which triangles of a tree a search takes, and what it does with them. */
export interface ShapeSearch {
    /** Whether to leave out all that is wholly beyond the lid. */
    readonly withinLid?: boolean;
    readonly wanted?: (triangle: number) => boolean;

    /** False only if no triangle under the node is wanted. */
    readonly wantedNode?: (node: number) => boolean;

    /** Called for each triangle that is under the limit. Gives the limit from then on; by default, its distance. */
    readonly found?: (triangle: number, distance: number) => number;
}

/** Triangles that are moved about and measured against others. */
export class Shape {
    /** @param lid - A plane that also bounds it: an outward unit normal, then its offset. */
    static *build(corners: Corners, lid: readonly number[] = [0, 0, 1, Infinity]): SlicedWork<Shape> {
        const tree = yield* buildTree(corners);
        const hull = new Hull(treeCentre(tree));
        yield* eachSliced(corners.length / 3, (corner) => hull.include(corners, 3 * corner), 2048);
        return new Shape(tree, yield* findPieces(corners), hull, Float64Array.from(lid));
    }

    /** @param witnesses - A point of each piece. Pieces that cross no surface may still be on different sides of it. */
    private constructor(
        readonly tree: TriangleTree,
        readonly witnesses: readonly Point[],
        private readonly hull: Hull,
        private readonly lid: Float64Array
    ) {}

    /**
     * The least distance to the triangles of a tree, or `limit` if that is less.
     *
     * @param placement - From this shape's frame to the tree's. It may narrow the shape; distances are from before that.
     */
    distanceTo(
        { tree: other, slabs }: Obstacle,
        placement: Affine,
        limit = Infinity,
        search: ShapeSearch = {}
    ): number {
        const { withinLid, wanted, wantedNode, found } = search;
        const { boxes, corners } = other;
        const { hull, lid } = this;
        const m = inverse(placement);
        const stretch = 1 / Math.min(axisLength(placement, 0), axisLength(placement, 1), 1);

        // Against a direction of this shape's frame.
        const reach = (node: number, along: Float64Array): number =>
            reachAgainst(
                boxes,
                slabs,
                node,
                m[0] * along[0] + m[1] * along[1] + m[2] * along[2],
                m[3] * along[0] + m[4] * along[1] + m[5] * along[2],
                m[6] * along[0] + m[7] * along[1] + m[8] * along[2]
            );
        const overLid = (at: number): number =>
            lid[0] * local[at] + lid[1] * local[at + 1] + lid[2] * local[at + 2] - lid[3];

        const bound = (node: number, least: number): number => {
            if (wantedNode?.(node) === false) {
                return Infinity;
            }
            const at = 6 * node;
            const x = (boxes[at] + boxes[at + 3]) / 2;
            const y = (boxes[at + 1] + boxes[at + 4]) / 2;
            const z = (boxes[at + 2] + boxes[at + 5]) / 2;
            place(m, x, y, z, 0);
            const pastLid = overLid(0) - reach(node, lid);
            if (pastLid >= least || (withinLid && pastLid > 0)) {
                return Infinity;
            }
            const height = hull.heightOf(local);
            const lower = Math.max(height - reach(node, slope), pastLid);
            if (height > 0 || lower >= least) {
                return lower;
            }
            // Inside the hull, only the triangles themselves can tell.
            const within = least + stretch * Math.hypot(x - boxes[at], y - boxes[at + 1], z - boxes[at + 2]);
            return nearestToPoint(this.tree, [local[0], local[1], local[2]], within, within).triangle < 0
                ? Infinity
                : lower;
        };

        const visit = (triangle: number, least: number): number => {
            for (let i = 0; i < 9; i += 3) {
                const at = 9 * triangle + i;
                place(m, corners[at], corners[at + 1], corners[at + 2], i);
            }
            const pastLid = Math.min(overLid(0), overLid(3), overLid(6));
            const lower = hull.heightOf(local) + Math.min(0, rise(3), rise(6));
            if (Math.max(lower, pastLid) >= least || (withinLid && pastLid > 0) || wanted?.(triangle) === false) {
                return least;
            }
            const distance = distanceToTriangle(this.tree, local, least, slope);
            return found && distance < least ? found(triangle, distance) : distance;
        };
        return this.tree.skips.length > 0 ? searchTree(other, limit, bound, visit) : limit;
    }

    /**
     * A part that is a lone surface encloses nothing, since a line that meets it goes on freely the other way. Winding
     * serves shells that overlap, and parity those whose faces are there twice, back to back.
     */
    encloses(point: Point): boolean {
        const cast = rayCaster(this.tree, SKEW_DIRECTION);
        const isWalled = (near: number, far: number): boolean => {
            let winding = 0;
            const walls: number[] = [];
            cast(point, near, far, (_, distance, entering) => {
                winding += entering;
                if (!walls.some((other) => Math.abs(other - distance) < TOUCHING)) {
                    walls.push(distance);
                }
            });
            return winding !== 0 || walls.length % 2 === 1;
        };
        return isWalled(0, Infinity) && isWalled(-Infinity, 0);
    }

    touches(other: Obstacle, placement: Affine): boolean {
        return this.distanceTo(other, placement, TOUCHING, { found: () => -Infinity }) < TOUCHING;
    }
}

/** Along `slope`, from the first corner of `local` to another. */
function rise(at: number): number {
    return (
        slope[0] * (local[at] - local[0]) +
        slope[1] * (local[at + 1] - local[1]) +
        slope[2] * (local[at + 2] - local[2])
    );
}
