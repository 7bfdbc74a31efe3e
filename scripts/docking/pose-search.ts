import type { Affine } from '../geometry/affine.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { READING_FLOATS, READING_UNDECIDED } from './docking-layout.js';
import type { Models } from './docking-models.js';
import type { SeatResult } from './docking-result.js';
import type { SceneState } from './docking-scene.js';
import { judgePart, seatRules } from './part-verdict.js';
import type { PartFindings } from './part-verdict.js';
import { decideReadings } from './seat/cpu-readings.js';
import { sampleSeat } from './seat/seat-samples.js';
import type { SeatSamples } from './seat/seat-samples.js';
import { summarise } from './seat/seat-statistics.js';
import type { SeatRules } from './seat/seat-statistics.js';
import {
    composed,
    cross,
    dot,
    magnitude,
    minus,
    plus,
    pointAt,
    radians,
    scaled,
    transformed,
    translation
} from './solid/points.js';
import type { Point } from './solid/points.js';

const RESOLUTION = 20;
const SCATTERED_POSES = 160;
const STARTS = 3;
const TRIALS_PER_START = 160;

/** Steps whose multiples fill a six-dimensional cube evenly. No generator is needed, and every run is the same. */
const SCATTER_STEPS = /* @__PURE__ */ [2, 3, 5, 7, 11, 13].map(Math.sqrt);

/** The share of each allowance that a pose may use, as a few hundred samples can miss the deepest point. */
const CAUTION = 0.8;

/** What a breach of a rule costs. The worst seat costs less than one of them. */
export const FAULT = 10;

export interface SearchLimits {
    readonly maxTranslation: number;
    readonly maxTilt: number;
    readonly maxRoll: number;
}

interface Trial {
    /** Shares of the limits: three of translation, two of tilt and one of roll. */
    readonly shares: readonly number[];
    readonly pose: Affine;
    readonly cost: number;
}

export function seatCost(
    { area, seated, minGap, rmsGap, unknown }: SeatResult,
    { deepest, tolerance }: SeatRules
): number {
    const tooDeep = minGap < -deepest ? FAULT - minGap : 0;
    const unevenness = rmsGap < Infinity ? rmsGap / (rmsGap + tolerance || 1) : 1;
    return area > 0 ? 1 - seated + 0.2 * unevenness + tooDeep + (unknown > 0 ? FAULT : 0) : 0;
}

/** A fault costs more the worse it is, which shows the search the way out. */
export function partCost({ pegs, keepOut, bodyInside }: PartFindings, { values }: SceneState): number {
    const costs = [
        ...pegs.map(({ safe, breachDepth, wallClearance }) =>
            safe
                ? 0.01 / (1 + wallClearance)
                : FAULT + breachDepth + Math.max(values.minWallClearance - wallClearance, 0)
        ),
        ...keepOut.map(({ safe, distance }) => (safe ? 0 : FAULT + values.keepOutMargin - distance))
    ];
    return costs.reduce((sum, cost) => sum + cost, bodyInside ? FAULT : 0);
}

/** A turn about a point, given as a vector along its axis that is as long as its angle. */
function rotation(turn: Point, about: Point): Affine {
    const angle = magnitude(turn);
    const axis = scaled(turn, 1 / (angle || 1));
    const turned = (v: Point): Point =>
        plus(
            plus(scaled(v, Math.cos(angle)), cross(axis, v), Math.sin(angle)),
            axis,
            dot(axis, v) * (1 - Math.cos(angle))
        );
    return Float64Array.of(
        ...turned([1, 0, 0]),
        ...turned([0, 1, 0]),
        ...turned([0, 0, 1]),
        ...minus(about, turned(about))
    );
}

/** Six numbers from -1 to 1. The first set is all zeros. */
const scatter = (index: number): number[] => SCATTER_STEPS.map((step) => 2 * ((0.5 + index * step) % 1) - 1);

const withinBall = (v: Point): Point => scaled(v, 1 / Math.max(magnitude(v), 1));

/** Searches the poses near a scene's, on the CPU. */
export class PoseSearch {
    private readonly rules: SeatRules;
    private samples: SeatSamples | null = null;

    constructor(
        private readonly state: SceneState,
        private readonly models: Models,
        private readonly limits: SearchLimits
    ) {
        this.rules = seatRules(state, models.part);
    }

    /** Scatters poses, then walks downhill from the best few. Gives where each walk ended. */
    *run(onProgress: (progress: number) => void): SlicedWork<Affine[]> {
        const { seat } = this.models.part;
        this.samples = seat && (yield* sampleSeat(seat, RESOLUTION));
        const total = SCATTERED_POSES + STARTS * TRIALS_PER_START;
        let tried = 0;
        const best: Trial[] = [];
        for (; tried < SCATTERED_POSES; tried++) {
            best.push(yield* this.attempt(scatter(tried), best[STARTS - 1]?.cost ?? Infinity));
            best.sort((a, b) => a.cost - b.cost).splice(STARTS);
            onProgress(tried / total);
        }
        for (let start = 0; start < STARTS; start++) {
            // The stride grows with each success and shrinks with each failure.
            for (let i = 0, stride = 0.3; i < TRIALS_PER_START; i++, tried++) {
                const step = scatter(tried);
                const shares = best[start].shares.map((share, each) => share + stride * step[each]);
                const trial = yield* this.attempt(shares, best[start].cost);
                stride = Math.min(stride * (trial.cost < best[start].cost ? 1.4 : 0.94), 0.5);
                best[start] = trial.cost < best[start].cost ? trial : best[start];
                onProgress(tried / total);
            }
        }
        return best.map(({ pose }) => pose);
    }

    /**
     * Slides a pose along its insertion until all its seat is in contact, or as much as can be without sinking too
     * deep, as far as the limit on translation lets it.
     */
    settle(pose: Affine, { minGap, maxGap, meanGap }: SeatResult): Affine {
        const { deepest, tolerance, wraps } = this.rules;
        const travel = Math.min(minGap + CAUTION * deepest, Math.max(meanGap, maxGap - CAUTION * tolerance));
        const { entry } = this.models.part;
        const shift = minus(transformed(pose, entry), transformed(this.state.pose, entry));
        const along = dot(shift, pointAt(pose, 2));
        const room = Math.sqrt(Math.max(this.limits.maxTranslation ** 2 - dot(shift, shift) + along ** 2, 0));
        const allowed = Math.min(Math.max(travel < Infinity ? travel : 0, -room - along), room - along);
        return wraps ? pose : composed(pose, translation([0, 0, allowed]));
    }

    private *measure(samples: SeatSamples, pose: Affine): SlicedWork<SeatResult> {
        const { models, rules } = this;
        const readings = new Float32Array(READING_FLOATS * samples.count).fill(READING_UNDECIDED);
        const placement = composed(pose, translation(models.part.entry));
        yield* decideReadings(readings, models.target.solid, samples, placement, rules.metric);
        return (yield* summarise(readings, samples, rules)).seat;
    }

    /** @param toBeat - The pegs are not judged if the seat alone costs this much. */
    private *attempt(wanted: readonly number[], toBeat: number): SlicedWork<Trial> {
        const { state, models, limits, samples, rules } = this;
        const { entry } = models.part;
        const shift = withinBall(wanted.slice(0, 3));
        const tilt = withinBall([wanted[3], wanted[4], 0]);
        const roll = withinBall([0, 0, wanted[5]]);
        let pose = [
            translation(scaled(shift, limits.maxTranslation)),
            rotation(scaled(tilt, radians(limits.maxTilt)), entry),
            rotation(scaled(roll, radians(limits.maxRoll)), entry)
        ].reduce(composed, state.pose);

        let cost = 0;
        if (samples) {
            pose = rules.wraps ? pose : this.settle(pose, yield* this.measure(samples, pose));
            cost = seatCost(yield* this.measure(samples, pose), rules);
        }
        cost += cost < toBeat ? partCost(yield* judgePart(state, models, pose), state) : 0;
        yield;
        return { shares: [...shift, tilt[0], tilt[1], roll[2]], pose, cost };
    }
}
