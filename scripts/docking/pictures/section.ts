import { createAffine } from '../../geometry/affine.js';
import type { Affine } from '../../geometry/affine.js';
import type { DockingSection } from '../docking-result.js';
import type { Measurement } from '../measurement.js';
import {
    clipPolygon,
    composed,
    distance,
    inverse,
    middle,
    plus,
    pointAt,
    radians,
    transformed,
    triangleAt
} from '../solid/points.js';
import type { Point } from '../solid/points.js';
import { searchTree } from '../solid/triangle-tree.js';
import type { TriangleTree } from '../solid/triangle-tree.js';

/** How far outlines reach, in the part's radii. */
const EXTENT = 2;

/** Where a tree's triangles cross z = 0, within a square. */
function outline(tree: TriangleTree | undefined, toPlane: Affine, extent: number): Float32Array {
    if (!tree) {
        return new Float32Array();
    }
    const ends: number[] = [];
    const bound = (node: number): number => {
        const corners = [pointAt(tree.boxes, 2 * node), pointAt(tree.boxes, 2 * node + 1)];
        const [x, y, z] = transformed(toPlane, middle(corners));
        return Math.max(Math.abs(x) - extent, Math.abs(y) - extent, Math.abs(z)) - distance(corners[0], corners[1]) / 2;
    };
    searchTree(tree, 1e-9, bound, (triangle, limit) => {
        const corners = triangleAt(tree.corners, triangle).map((corner) => transformed(toPlane, corner));
        let cut: Point[] = [];
        clipPolygon(corners, ([, , z]) => z, cut);
        for (let side = 0; side < 4; side++) {
            cut = clipPolygon(cut, (point) => extent + (side < 2 ? 1 : -1) * point[side % 2]).slice(0, 2);
        }
        cut.forEach(([x, y]) => ends.push(x, y));
        return limit;
    });
    return Float32Array.from(ends);
}

/** From the plane's coordinates to the part's frame. The plane holds the insertion. */
export function sectionFrame({ models }: Measurement, angle: number, offset: number): Affine {
    const [cos, sin] = [Math.cos(radians(angle)), Math.sin(radians(angle))];
    return Float64Array.of(cos, sin, 0, 0, 0, -1, -sin, cos, 0, ...plus(models.part.centre, [-sin, cos, 0], offset));
}

export function cutSection({ state, models }: Measurement, frame: Affine): DockingSection {
    const { part, target, keepOut } = models;
    const fromPart = inverse(frame);
    const fromTarget = composed(fromPart, inverse(state.pose));
    const extent = EXTENT * part.radius;
    return {
        target: outline(target.solid.tree, fromTarget, extent),
        part: outline(part.all?.tree, fromPart, extent),
        pegs: part.pegs.map(({ entity, peg }) => ({
            entity,
            outline: outline(peg?.whole.tree, composed(fromPart, peg?.frame ?? createAffine()), extent)
        })),
        keepOut: state.keepOut.map(({ entity, fromTarget: toOwn }, i) => ({
            entity,
            outline: outline(keepOut[i]?.tree, composed(fromTarget, inverse(toOwn)), extent)
        })),
        radius: part.radius
    };
}
