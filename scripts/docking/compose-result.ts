import type { Affine } from '../geometry/affine.js';

import type { Models } from './docking-models.js';
import type { DockingFailure, DockingResult } from './docking-result.js';
import type { SceneState } from './docking-scene.js';
import { anglesOf, deviationOf, toDockingPose } from './part-pose.js';
import { plannedPose, seatRules } from './part-verdict.js';
import type { PartFindings } from './part-verdict.js';
import type { SeatRules, SeatStatistics } from './seat/seat-statistics.js';
import { composed, inverse } from './solid/points.js';

/** Less than this share of a seat is what rounding makes of a grazing wall. */
const NOTABLE_UNDERCUT = 0.005;

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const length = (millimetres: number): string => `${millimetres.toFixed(2)} mm`;

function findFailures(
    { seat }: SeatStatistics,
    { pegs, keepOut, bodyInside }: PartFindings,
    rules: SeatRules
): DockingFailure[] {
    const failures: DockingFailure[] = [];
    const check = (fails: boolean, kind: DockingFailure['kind'], message: string): unknown =>
        fails && failures.push({ kind, message });
    check(
        seat.area > 0 && seat.seated < rules.minSeatedShare - 1e-9,
        'seat',
        `${percent(seat.seated)} is seated, and ${percent(rules.minSeatedShare)} must be.`
    );
    check(
        seat.minGap < -rules.deepest,
        'penetration',
        `The seat is ${length(-seat.minGap)} inside the target, and may be ${length(rules.deepest)}.`
    );
    check(bodyInside, 'body', 'The body of the part is inside the target.');
    check(seat.unknown > 0, 'unknown', `${percent(seat.unknown)} of the seat faces a hole in the target, or its back.`);
    for (const { entity, status, safe, wallClearance } of pegs) {
        const state = status === 'contained' ? `only ${length(wallClearance)} from a wall` : status;
        check(!safe, status === 'unknown' ? 'unknown' : 'peg', `"${entity.name}" is ${state}.`);
    }
    for (const { entity, distance, safe } of keepOut) {
        check(
            !safe,
            'keepOut',
            `"${entity.name}" is ${distance > 0 ? `only ${length(distance)} away` : 'touched, or has no triangles'}.`
        );
    }
    return failures;
}

export function composeResult(
    state: SceneState,
    { part, warnings }: Models,
    pose: Affine,
    statistics: SeatStatistics,
    findings: PartFindings,
    resolution: number
): DockingResult {
    const { seat, reaming, travel } = statistics;
    const failures = findFailures(statistics, findings, seatRules(state, part));
    const planned = plannedPose(state);
    const undercut = `undercuts block the insertion for ${percent(seat.blocked)} of the seat.`;
    return {
        pass: failures.length === 0,
        failures,
        seat,
        ...findings,
        reaming,
        travel,
        angles: anglesOf(composed(state.targetToReference, pose), state.values.side),
        deviation: planned && deviationOf(pose, planned, part.entry, part.tip, [0, 0, 1]),
        pose: toDockingPose(composed(pose, inverse(state.basis))),
        resolution,
        warnings: [...warnings, ...(seat.wraps && seat.blocked > NOTABLE_UNDERCUT ? [undercut] : [])]
    };
}
