import type { Affine } from '../../geometry/affine.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { FACE_WALL } from '../docking-layout.js';
import type { PegStatus } from '../docking-result.js';
import { boundaryFinder } from '../solid/boundaries.js';
import { rayCaster } from '../solid/crossings.js';
import { nearestToPoint } from '../solid/nearest.js';
import { greatestCosine } from '../solid/normal-boxes.js';
import { inverse, middle, pointAt, transformed, triangleAt } from '../solid/points.js';
import type { Point } from '../solid/points.js';
import { TOUCHING } from '../solid/shape.js';
import type { Shape } from '../solid/shape.js';
import type { Solid } from '../solid/solid.js';
import { loadPlane, plane } from '../solid/triangle-distance.js';

import { findBreach } from './breach-depth.js';
import type { Peg } from './peg.js';

// Cosines between a face's normal and the way back along a peg. Over the first, a face that the peg crosses is one
// that it enters by. Over the second, a face that it does not cross belongs to the same surface.
const CROSSED_ENTRY_COSINE = 0.17;
const ENTRY_COSINE = 0.5;

export interface PegVerdict {
    status: PegStatus;
    clearance: number;
    wallClearance: number;
    breachDepth: number;

    /** In the solid's frame. */
    breachPoint: Point | null;
    lengthInside: number;

    /** Whether all that is outside is the length at its tip that may be. */
    breachAllowed: boolean;
}

/** A peg at one place, against one solid. All is in float64, so that every device gives the same verdict. */
class PegTrial {
    private readonly axis: Point;
    private readonly toPeg: Affine;

    /** A place where it meets the surface. */
    private contact: Point | null = null;

    /** @param placement - From the peg's frame to the solid's. */
    constructor(
        private readonly peg: Peg,
        private readonly beyond: Shape,
        private readonly placement: Affine,
        private readonly solid: Solid
    ) {
        this.axis = pointAt(placement, 2);
        this.toPeg = inverse(placement);
    }

    *judge(): SlicedWork<PegVerdict> {
        const { peg, beyond, placement, solid } = this;
        const clearance = beyond.distanceTo(solid, placement, Infinity, {
            found: (_, distance) => (distance < TOUCHING ? -Infinity : distance)
        });
        const status = clearance < TOUCHING ? this.statusWhenCrossing() : this.statusWhenClear();
        const wanted = (triangle: number): boolean => this.facingBack(triangle) < ENTRY_COSINE;
        const wantedNode = (node: number): boolean => -greatestCosine(solid.normals, node, this.axis) < ENTRY_COSINE;
        const holds = status === 'contained' || status === 'proud';
        const out = status !== 'contained' && status !== 'unknown';
        const breach = out ? yield* findBreach(beyond.tree, placement, solid) : { depth: 0, point: null };
        return {
            status,
            clearance: Math.max(clearance, 0),
            wallClearance: holds
                ? beyond.distanceTo(solid, placement, Infinity, { wanted, wantedNode, withinLid: true })
                : 0,
            breachDepth: breach.depth,
            breachPoint: breach.point ?? this.contact,
            lengthInside: this.lengthInside(),
            breachAllowed:
                status === 'perforating' && peg.trunk !== null && this.isInside(peg.trunk) && !this.isInDoubt()
        };
    }

    private statusWhenCrossing(): PegStatus {
        const { solid } = this;
        let guessed = false;
        let entersOnly = true;
        let crossed = 0;
        const found = (triangle: number): number => {
            crossed = triangle;
            guessed ||= solid.kinds[triangle] !== FACE_WALL;
            entersOnly &&= solid.kinds[triangle] !== FACE_WALL || this.facingBack(triangle) > CROSSED_ENTRY_COSINE;
            return entersOnly ? TOUCHING : -Infinity;
        };
        this.beyond.distanceTo(solid, this.placement, TOUCHING, { found });
        if (entersOnly && (guessed || this.isInDoubt())) {
            return 'unknown';
        }
        this.contact = this.pointNear(crossed);
        return entersOnly && this.isInside(this.peg.tip) ? 'proud' : 'perforating';
    }

    private statusWhenClear(): PegStatus {
        const { peg, beyond, placement, solid } = this;
        if (this.isInDoubt()) {
            return 'unknown';
        }
        const sides = this.sidesOf(beyond);
        if (sides.every(Boolean)) {
            this.contact = this.swallowedCavity();
            return this.contact ? 'perforating' : 'contained';
        }
        const touches = peg.whole.touches(solid, placement);
        if (solid.hasSheets && (touches || this.isBehindSheet())) {
            return 'unknown';
        }
        return sides.includes(true) || touches ? 'perforating' : 'outside';
    }

    private facingBack(triangle: number): number {
        const { axis } = this;
        loadPlane(this.solid.tree.corners, 9 * triangle);
        return -(plane[0] * axis[0] + plane[1] * axis[1] + plane[2] * axis[2]);
    }

    /** Whether each piece of a shape that crosses no surface is inside. */
    private sidesOf({ witnesses }: Shape): boolean[] {
        return witnesses.map((point) => this.solid.contains(transformed(this.placement, point)));
    }

    private isInside(shape: Shape): boolean {
        return !shape.touches(this.solid, this.placement) && this.sidesOf(shape).every(Boolean);
    }

    private isInDoubt(): boolean {
        return this.solid.doubts.some(
            ({ centre, radius }) =>
                nearestToPoint(this.beyond.tree, transformed(this.toPeg, centre), radius, radius).triangle >= 0
        );
    }

    /** A small void can lie wholly within a peg, and touch none of its faces. */
    private swallowedCavity(): Point | null {
        return this.solid.cavities.find((point) => this.beyond.encloses(transformed(this.toPeg, point))) ?? null;
    }

    private isBehindSheet(): boolean {
        let [nearest, behind] = [Infinity, false];
        const tip = transformed(this.placement, [0, 0, this.peg.end]);
        rayCaster(this.solid.tree, this.axis)(tip, -Infinity, Infinity, (_, distance, entering) => {
            if (Math.abs(distance) < nearest) {
                [nearest, behind] = [Math.abs(distance), entering * distance < 0];
            }
        });
        return behind;
    }

    /** The middle of the peg's face that is nearest a face of the solid. */
    private pointNear(crossed: number): Point {
        const { tree } = this.beyond;
        const place = middle(triangleAt(this.solid.tree.corners, crossed));
        const { triangle } = nearestToPoint(tree, transformed(this.toPeg, place));
        return transformed(this.placement, middle(triangleAt(tree.corners, triangle)));
    }

    private lengthInside(): number {
        const { start, end } = this.peg;
        const boundaries = boundaryFinder(this.solid.whole, this.axis)(pointAt(this.placement, 3));
        return boundaries.reduce((length, { distance, entering }, i) => {
            const stretch = Math.min(boundaries[i + 1]?.distance ?? end, end) - Math.max(distance, start);
            return length + (entering ? Math.max(stretch, 0) : 0);
        }, 0);
    }
}

export function* judgePeg(peg: Peg | null, placement: Affine, solid: Solid): SlicedWork<PegVerdict> {
    const nothing = { clearance: 0, wallClearance: 0, breachDepth: 0, breachPoint: null, lengthInside: 0 };
    return peg?.beyond
        ? yield* new PegTrial(peg, peg.beyond, placement, solid).judge()
        : { status: 'unknown', ...nothing, breachAllowed: false };
}
