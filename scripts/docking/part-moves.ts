import type { Affine } from '../geometry/affine.js';

import type { DockingMove, PoseSearchOptions } from './docking-result.js';
import type { DockingRuntime } from './docking-runtime.js';
import { isLength } from './docking-settings.js';
import type { Measurement } from './measurement.js';
import { placeEntity } from './part-pose.js';
import { FAULT, PoseSearch, partCost, seatCost } from './pose-search.js';
import type { SearchLimits } from './pose-search.js';
import { composed, distance, inverse, transformed, translation } from './solid/points.js';

/** Travel is exact unless the part passes a wall on the way, or the metric is not along the insertion. */
const MAX_SLIDES = 5;

/** Moves the part's entity to a pose of a measured scene, and reports on it there. */
async function moveTo(
    runtime: DockingRuntime,
    { state, models }: Measurement,
    pose: Affine,
    succeeded: (end: Measurement) => boolean
): Promise<DockingMove> {
    const { entity, target } = runtime.settings;
    const [position, rotation] = [entity.getLocalPosition().clone(), entity.getLocalRotation().clone()];
    if (target && pose !== state.pose) {
        placeEntity(entity, target, composed(pose, inverse(state.basis)), state.values.millimetresPerUnit);
    }
    // A move that is cut short is undone, since after a device loss it is asked for again, with the same limits.
    runtime.undoMove = (): void => {
        runtime.undoMove = null;
        entity.setLocalPosition(position);
        entity.setLocalRotation(rotation);
    };
    const end = await runtime.measureScene().catch((error) => {
        runtime.undoMove?.();
        throw error;
    });
    runtime.undoMove = null;
    const { entry } = models.part;
    return {
        success: succeeded(end),
        distance: distance(transformed(pose, entry), transformed(state.pose, entry)),
        result: end.result
    };
}

async function slide(runtime: DockingRuntime, start: Measurement, share: number): Promise<DockingMove> {
    if (!start.models.part.seat) {
        throw runtime.reporter.error('seatAlongAxis needs a seat, and this part is only pegs.');
    }
    // A share of 0 asks for first contact.
    const values = { ...start.state.values, minSeatedShare: Math.max(share, 1e-9) };
    const scene = { ...start, state: { ...start.state, values } };
    const reached = ({ result }: Measurement): boolean => result.seat.seated >= values.minSeatedShare * (1 - 1e-9);

    let now = await runtime.measureAt(scene, start.state.pose);
    let best = now;
    for (let i = 0; i < MAX_SLIDES; i++) {
        const travel = now.result.travel.toSeated ?? now.bestTravel;
        if (travel === null) {
            break;
        }
        now = await runtime.measureAt(scene, composed(now.state.pose, translation([0, 0, travel])));
        best = reached(now) || now.result.seat.seated > best.result.seat.seated ? now : best;
        if (Math.abs(travel) < 0.01 * values.tolerance && reached(now)) {
            break;
        }
    }
    return moveTo(runtime, start, best.state.pose, reached);
}

export function seatAlongAxis(runtime: DockingRuntime, share: number): Promise<DockingMove> {
    if (!(isLength(share) && share <= 1)) {
        throw runtime.reporter.error(`seatAlongAxis takes a share from 0 to 1, not ${share}.`);
    }
    return runtime.analyze((start) => slide(runtime, start, share));
}

async function improve(
    runtime: DockingRuntime,
    start: Measurement,
    limits: SearchLimits,
    { onProgress, signal }: PoseSearchOptions
): Promise<DockingMove> {
    const search = new PoseSearch(start.state, start.models, limits);
    const poses = await runtime.slice(
        search.run((progress) => onProgress?.(progress)),
        signal
    );

    // The search saw only a few samples. The full map has the last word.
    const cost = ({ result, rules, state }: Measurement): number =>
        seatCost(result.seat, rules) + partCost(result, state);
    let best = start;
    for (const pose of poses) {
        const found = await runtime.measureAt(start, pose);
        const settled = await runtime.measureAt(start, search.settle(pose, found.result.seat));
        best = [found, settled].reduce((a, b) => (cost(b) < Math.min(cost(a), FAULT) ? b : a), best);
        signal?.throwIfAborted();
    }
    const move = await moveTo(runtime, start, best.state.pose, ({ result }) => result.pass);
    onProgress?.(1);
    return move;
}

export function findBestPose(runtime: DockingRuntime, options: PoseSearchOptions): Promise<DockingMove> {
    const { maxTranslation = 5, maxTilt = 10, maxRoll = maxTilt } = options;
    if (![maxTranslation, maxTilt, maxRoll].every(isLength)) {
        throw runtime.reporter.error('findBestPose takes limits that are finite, and not negative.');
    }
    return runtime.analyze((start) => improve(runtime, start, { maxTranslation, maxTilt, maxRoll }, options));
}
