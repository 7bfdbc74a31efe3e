import { Vec3 } from 'playcanvas';

import { createAffine } from '../geometry/affine.js';
import type { Affine } from '../geometry/affine.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import type { Models } from './docking-models.js';
import type { DockingResult, KeepOutResult, PegResult } from './docking-result.js';
import type { SceneState } from './docking-scene.js';
import type { PartModel } from './part-model.js';
import { deviationOf, fromDockingPose } from './part-pose.js';
import { judgePeg } from './pegs/peg-verdict.js';
import type { SeatRules } from './seat/seat-statistics.js';
import { composed, inverse, transformed } from './solid/points.js';
import type { Shape } from './solid/shape.js';
import type { Solid } from './solid/solid.js';
import { treeCentre } from './solid/triangle-tree.js';

/** In millimetres: a body that is exactly as deep as it may be is not inside. */
const BODY_SLACK = 1e-3;

/** What is found on the CPU, and so is the same on every device. */
export type PartFindings = Pick<DockingResult, 'pegs' | 'keepOut' | 'bodyInside'>;

export function seatRules({ values }: SceneState, { seat }: PartModel): SeatRules {
    const { tolerance, minSeatedShare } = values;
    const wraps = seat?.width === null;
    return {
        metric: values.metric === 'closest' || (values.metric === 'auto' && wraps) ? 'closest' : 'insertion',
        wraps,
        reach: values.reach || (seat?.diameter ?? 0),
        tolerance,
        deepest: Math.max(tolerance, values.maxReaming),
        minSeatedShare
    };
}

const hasPieceIn = (solid: Solid, { witnesses }: Shape, placement: Affine): boolean =>
    witnesses.some((point) => solid.contains(transformed(placement, point)));

/** The sides of a part that is seated sink in with the seat, so they are tested drawn back and a little narrower. */
function isBodyInside({ outer }: PartModel, pose: Affine, solid: Solid, rules: SeatRules): boolean {
    if (!outer) {
        return false;
    }
    const allowance = createAffine();
    allowance[11] = -rules.deepest - BODY_SLACK;
    for (let axis = 0; axis < 2 && !rules.wraps; axis++) {
        const centre = treeCentre(outer.tree)[axis];
        const narrowing = Math.min((rules.tolerance + BODY_SLACK) / (centre - outer.tree.boxes[axis]), 0.5);
        allowance[4 * axis] = 1 - narrowing;
        allowance[9 + axis] = centre * narrowing;
    }
    const placement = composed(pose, allowance);
    return outer.touches(solid, placement) || hasPieceIn(solid, outer, placement);
}

/** 0 if they overlap, even if one is wholly within the other. */
function distanceBetween(shape: Shape, placement: Affine, solid: Solid, limit: number): number {
    const toShape = inverse(placement);
    const swallows = solid.witnesses.some((point) => shape.encloses(transformed(toShape, point)));
    return swallows || hasPieceIn(solid, shape, placement) ? 0 : shape.distanceTo(solid, placement, limit);
}

function judgeKeepOut(state: SceneState, { part, keepOut }: Models, pose: Affine): KeepOutResult[] {
    return state.keepOut.map(({ entity, fromTarget }, i) => {
        const solid = keepOut[i];
        if (!solid) {
            return { entity, distance: 0, safe: false };
        }
        const placement = composed(fromTarget, pose);
        let distance = Infinity;
        for (const { peg } of part.pegs) {
            distance = Math.min(
                distance,
                peg ? distanceBetween(peg.whole, composed(placement, peg.frame), solid, distance) : distance
            );
        }
        distance = part.all ? distanceBetween(part.all, placement, solid, distance) : distance;
        return { entity, distance, safe: distance > 0 && distance >= state.values.keepOutMargin };
    });
}

export const plannedPose = ({ plan, basis }: SceneState): Affine | null =>
    plan && composed(fromDockingPose(plan.pose), basis);

/** @param pose - From the part's frame to the target's. */
export function* judgePegs(state: SceneState, { part, target }: Models, pose: Affine): SlicedWork<PegResult[]> {
    const planned = plannedPose(state);
    const results: PegResult[] = [];
    for (const { entity, peg, pegDistance } of part.pegs) {
        const frame = peg?.frame ?? createAffine();
        const placement = composed(pose, frame);
        const { breachAllowed, breachPoint, ...verdict } = yield* judgePeg(peg, placement, target.solid);
        const clear = verdict.status === 'contained' && verdict.wallClearance >= state.values.minWallClearance;
        results.push({
            entity,
            ...verdict,
            safe: clear || breachAllowed,
            breachPoint: breachPoint && new Vec3([...transformed(state.targetToWorld, breachPoint)]),
            entryLength: peg ? peg.cut - peg.start : 0,
            pegDistance,
            deviation:
                planned &&
                peg &&
                deviationOf(placement, composed(planned, frame), [0, 0, peg.entry], [0, 0, peg.end], [0, 0, 1])
        });
        yield;
    }
    return results;
}

export function* judgePart(state: SceneState, models: Models, pose: Affine): SlicedWork<PartFindings> {
    return {
        pegs: yield* judgePegs(state, models, pose),
        keepOut: judgeKeepOut(state, models, pose),
        bodyInside: isBodyInside(models.part, pose, models.target.solid, seatRules(state, models.part))
    };
}
