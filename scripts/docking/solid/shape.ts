import { axisLength, transformCoordinate } from '../../geometry/affine.js';
import type { Affine } from '../../geometry/affine.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';

import { distanceToTriangle, nearestToPoint } from './nearest.js';
import { eachSliced, inverse } from './points.js';
import type { Corners } from './points.js';
import { buildTree, searchTree, treeCentre } from './triangle-tree.js';
import type { TriangleTree } from './triangle-tree.js';

/** Surfaces nearer than this, in millimetres, touch. */
export const TOUCHING = 1e-7;

/** Directions in a plane through the axis, from straight back to straight ahead. */
const DIRECTIONS = 129;
const OUTWARD = /* @__PURE__ */ Float64Array.from({ length: DIRECTIONS }, (_, i) =>
    Math.sin((Math.PI * i) / (DIRECTIONS - 1))
);
const FORWARD = /* @__PURE__ */ Float64Array.from(
    { length: DIRECTIONS },
    (_, i) => -Math.cos((Math.PI * i) / (DIRECTIONS - 1))
);

const local = /* @__PURE__ */ new Float64Array(9);
const slope = /* @__PURE__ */ new Float64Array(3);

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

/**
 * Triangles that are moved about and measured against others. A convex hull of revolution about z surrounds them,
 * which for a peg is so snug that few of the target's triangles need an exact test.
 */
export class Shape {
    /** @param lid - A plane that also bounds it: an outward unit normal, then its offset. */
    static *build(corners: Corners, lid: readonly number[] = [0, 0, 1, Infinity]): SlicedWork<Shape> {
        const shape = new Shape(yield* buildTree(corners), lid);
        const { supports, x, y } = shape;
        yield* eachSliced(
            corners.length / 3,
            (corner) => {
                const radius = Math.sqrt((corners[3 * corner] - x) ** 2 + (corners[3 * corner + 1] - y) ** 2);
                for (let i = 0; i < DIRECTIONS; i++) {
                    supports[i] = Math.max(supports[i], radius * OUTWARD[i] + corners[3 * corner + 2] * FORWARD[i]);
                }
            },
            2048
        );
        return shape;
    }

    private readonly supports = new Float64Array(DIRECTIONS).fill(-Infinity);
    private readonly lid: Float64Array;
    private readonly x: number;
    private readonly y: number;

    private constructor(
        readonly tree: TriangleTree,
        lid: readonly number[]
    ) {
        [this.x, this.y] = treeCentre(tree);
        this.lid = Float64Array.from(lid);
    }

    /**
     * The least distance to the triangles of a tree, or `limit` if that is less.
     *
     * @param placement - From this shape's frame to the tree's. It may narrow the shape; distances are from before that.
     */
    distanceTo(other: TriangleTree, placement: Affine, limit = Infinity, search: ShapeSearch = {}): number {
        const { withinLid, wanted, wantedNode, found } = search;
        const { boxes, corners } = other;
        const { lid } = this;
        const m = inverse(placement);
        const stretch = 1 / Math.min(axisLength(placement, 0), axisLength(placement, 1), 1);

        // How far a node reaches from its centre along a direction of this shape's frame.
        const reach = (node: number, along: Float64Array): number => {
            let sum = 0;
            for (let axis = 0; axis < 3; axis++) {
                const share = m[3 * axis] * along[0] + m[3 * axis + 1] * along[1] + m[3 * axis + 2] * along[2];
                sum += Math.abs(share) * (boxes[6 * node + 3 + axis] - boxes[6 * node + axis]);
            }
            return sum / 2;
        };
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
            for (let axis = 0; axis < 3; axis++) {
                local[axis] = transformCoordinate(m, axis, x, y, z);
            }
            const pastLid = overLid(0) - reach(node, lid);
            if (withinLid && pastLid > 0) {
                return Infinity;
            }
            const height = this.heightAt(0);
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
                for (let axis = 0; axis < 3; axis++) {
                    local[i + axis] = transformCoordinate(m, axis, corners[at], corners[at + 1], corners[at + 2]);
                }
            }
            const pastLid = Math.min(overLid(0), overLid(3), overLid(6));
            const lower = this.heightAt(0) + Math.min(0, rise(3), rise(6));
            if (Math.max(lower, pastLid) >= least || (withinLid && pastLid > 0) || wanted?.(triangle) === false) {
                return least;
            }
            const distance = distanceToTriangle(this.tree, local, least, slope);
            return found && distance < least ? found(triangle, distance) : distance;
        };
        return this.tree.skips.length > 0 ? searchTree(other, limit, bound, visit) : limit;
    }

    touches(other: TriangleTree, placement: Affine): boolean {
        return this.distanceTo(other, placement, TOUCHING, { found: () => -Infinity }) < TOUCHING;
    }

    /** How far a point of `local` is beyond the hull's plane that faces it, whose normal is left in `slope`. */
    private heightAt(at: number): number {
        const x = local[at] - this.x;
        const y = local[at + 1] - this.y;
        const radius = Math.sqrt(x * x + y * y);
        const z = local[at + 2];
        const { supports } = this;

        // Any of the planes gives a bound, so it is enough to climb in ever smaller steps from the sideways one.
        let best = DIRECTIONS >> 1;
        let height = radius - supports[best];
        for (let step = best; step > 0; step >>= 1) {
            for (let i = best - step, last = best + step; i <= last; i += 2 * step) {
                const over = i >= 0 && i < DIRECTIONS ? radius * OUTWARD[i] + z * FORWARD[i] - supports[i] : height;
                if (over > height) {
                    height = over;
                    best = i;
                }
            }
        }
        const outward = OUTWARD[best] / (radius || 1);
        slope[0] = x * outward;
        slope[1] = y * outward;
        slope[2] = FORWARD[best];
        return height;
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
