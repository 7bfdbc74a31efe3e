import type { Affine } from '../../geometry/affine.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { FACE_CAP, GAP_NONE, READING_FLOATS, READING_UNDECIDED } from '../docking-layout.js';
import type { GapMetric } from '../docking-result.js';
import { boundaryFinder } from '../solid/boundaries.js';
import type { Boundary } from '../solid/boundaries.js';
import { nearestToPoint } from '../solid/nearest.js';
import { pointAt, transformed } from '../solid/points.js';
import type { Solid } from '../solid/solid.js';

import type { SeatSamples } from './seat-samples.js';

const SAMPLES_BETWEEN_PAUSES = 128;

const NOTHING_BEHIND: Boundary = { distance: -GAP_NONE, entering: false, kind: 0 };
const NOTHING_AHEAD: Boundary = { distance: GAP_NONE, entering: true, kind: 0 };

function nextUndecided(readings: Float32Array, from: number): number {
    let at = READING_FLOATS * from + 2;
    while (at < readings.length && readings[at] !== READING_UNDECIDED) {
        at += READING_FLOATS;
    }
    return (at - 2) / READING_FLOATS;
}

/**
 * Takes in float64 each reading that is undecided: the few that the shaders leave, or all of them for the pose search,
 * whose maps are too small to be worth a round trip to the GPU.
 *
 * @param placement - From the samples' frame to the solid's.
 */
export function* decideReadings(
    readings: Float32Array,
    solid: Solid,
    { count, points }: SeatSamples,
    placement: Affine,
    metric: GapMetric
): SlicedWork {
    const boundariesThrough = boundaryFinder(solid.whole, pointAt(placement, 2));
    const decide = (sample: number): void => {
        const point = transformed(placement, [points[4 * sample], points[4 * sample + 1], points[4 * sample + 2]]);
        const boundaries = boundariesThrough(point);
        const behind = boundaries.findLast(({ distance }) => distance <= 0) ?? NOTHING_BEHIND;
        const along = behind.entering ? behind : (boundaries.find(({ distance }) => distance > 0) ?? NOTHING_AHEAD);

        // Inside, the line may have ended at a slit that is too narrow to be a surface.
        const bound = behind.entering ? Infinity : along.distance;
        const nearest = metric === 'closest' ? nearestToPoint(solid.tree, point, bound) : null;
        const at = READING_FLOATS * sample;
        readings[at] = along.distance;
        readings[at + 1] = nearest ? Math.sign(along.distance) * nearest.distance : along.distance;
        readings[at + 2] = Number(
            along.kind === FACE_CAP ||
                !along.entering ||
                (nearest !== null && solid.kinds[nearest.triangle] === FACE_CAP)
        );
        readings[at + 3] = Number(!behind.entering && behind !== NOTHING_BEHIND);
    };
    for (let i = nextUndecided(readings, 0), done = 1; i < count; i = nextUndecided(readings, i + 1), done++) {
        decide(i);
        if (done % SAMPLES_BETWEEN_PAUSES === 0) {
            yield;
        }
    }
}
