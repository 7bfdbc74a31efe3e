import { inChunks } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { GAP_NONE, READING_FLOATS } from '../docking-layout.js';
import type { DockingResult, GapMetric, SeatResult } from '../docking-result.js';

import type { SeatSamples } from './seat-samples.js';

/** Percentiles and travel are found in this many steps of their range, which spares sorting a million samples. */
const FINE_BINS = 8192;
const HISTOGRAM_BINS = 32;
const SAMPLES_BETWEEN_PAUSES = 65536;

/** How readings are judged. Lengths are in millimetres. */
export interface SeatRules {
    readonly metric: GapMetric;
    readonly wraps: boolean;
    readonly reach: number;
    readonly tolerance: number;

    /** The deepest penetration that still counts as seated. */
    readonly deepest: number;
    readonly minSeatedShare: number;
}

export interface SeatStatistics extends Pick<DockingResult, 'seat' | 'reaming' | 'travel'> {
    /** The least travel that gives the greatest seated share; null if the target is nowhere on the way. */
    readonly bestTravel: number | null;
}

/** The gap at a sample: NaN if it is unknown, and Infinity for overhang. */
export function gapOf(readings: Float32Array, sample: number, { wraps, metric, reach }: SeatRules): number {
    const at = READING_FLOATS * sample;
    // The wall of a pocket has its target beside it, and not ahead.
    if (readings[wraps && metric === 'closest' ? at + 1 : at] > reach) {
        return Infinity;
    }
    return readings[at + 2] > 0 ? NaN : Math.min(readings[at + 1], reach);
}

/** Sums over samples, weighted by area. */
class Totals {
    area = 0;
    contact = 0;
    gap = 0;
    penetration = 0;
    overhang = 0;
    unknown = 0;
    seated = 0;
    blocked = 0;
    sum = 0;
    squares = 0;
    volume = 0;
    minGap = Infinity;
    maxGap = -Infinity;
    minAlong = Infinity;
    maxAlong = -Infinity;

    add(readings: Float32Array, { weights, points }: SeatSamples, rules: SeatRules, from: number, to: number): void {
        for (let i = from; i < to; i++) {
            const weight = weights[i];
            const along = readings[READING_FLOATS * i];
            const gap = gapOf(readings, i, rules);
            this.area += weight;
            this.blocked += weight * readings[READING_FLOATS * i + 3];
            if (along < GAP_NONE / 2 && readings[READING_FLOATS * i + 2] === 0) {
                this.minAlong = Math.min(this.minAlong, along);
                this.maxAlong = Math.max(this.maxAlong, along);
                this.volume -= points[4 * i + 3] * Math.min(along, 0);
            }
            if (gap === Infinity) {
                this.overhang += weight;
            } else if (Number.isNaN(gap)) {
                this.unknown += weight;
            } else {
                this.gap += gap > rules.tolerance ? weight : 0;
                this.penetration += gap < -rules.tolerance ? weight : 0;
                this.contact += Math.abs(gap) <= rules.tolerance ? weight : 0;
                this.seated += gap <= rules.tolerance && gap >= -rules.deepest ? weight : 0;
                this.sum += weight * gap;
                this.squares += weight * gap * gap;
                this.minGap = Math.min(this.minGap, gap);
                this.maxGap = Math.max(this.maxGap, gap);
            }
        }
    }
}

/** Area in even steps of some quantity. */
class Bins {
    readonly areas = new Float64Array(FINE_BINS + 2);
    readonly step: number;

    constructor(
        readonly low: number,
        high: number
    ) {
        this.step = (high - low) / FINE_BINS;
    }

    add(value: number, area: number): void {
        const bin = (value - this.low) / this.step;
        this.areas[bin > 0 ? Math.floor(Math.min(bin, FINE_BINS + 1)) : 0] += area;
    }

    /** Turns each step's area into the total so far, and gives the greatest of those. */
    accumulate(): number {
        let most = this.areas[0];
        for (let bin = 1; bin < this.areas.length; bin++) {
            most = Math.max(most, (this.areas[bin] += this.areas[bin - 1]));
        }
        return most;
    }

    /** After `accumulate`: the end of the first step at which the total reaches an area; null if none does. */
    reaching(area: number): number | null {
        const bin = this.areas.findIndex((total) => total >= area * (1 - 1e-9));
        return bin >= 0 && Number.isFinite(this.step) ? this.low + (bin + 1) * this.step : null;
    }
}

/** @param readings - See docking-layout.ts. */
export function* summarise(readings: Float32Array, samples: SeatSamples, rules: SeatRules): SlicedWork<SeatStatistics> {
    const { count, weights } = samples;
    const { tolerance, deepest, metric, wraps } = rules;
    const totals = new Totals();
    yield* inChunks(count, (from, to) => totals.add(readings, samples, rules, from, to), SAMPLES_BETWEEN_PAUSES);

    // A sample is seated over a range of travel. Its area is added where that begins, and taken away where it ends.
    const gaps = new Bins(totals.minGap, totals.maxGap);
    const travel = new Bins(
        totals.minAlong - (metric === 'closest' ? rules.reach : tolerance),
        totals.maxAlong + deepest
    );
    const fillBins = (from: number, to: number): void => {
        for (let i = from; i < to; i++) {
            const gap = gapOf(readings, i, rules);
            const along = readings[READING_FLOATS * i];
            if (Number.isFinite(gap)) {
                gaps.add(gap, weights[i]);
            }
            if (along <= totals.maxAlong && readings[READING_FLOATS * i + 2] === 0) {
                const travelPerGap = Math.max(along / readings[READING_FLOATS * i + 1] || 1, 1);
                travel.add(along - tolerance * travelPerGap, weights[i]);
                travel.add(along + deepest * travelPerGap, -weights[i]);
            } else if (Math.abs(gap) <= tolerance) {
                travel.add(-Infinity, weights[i]);
            }
        }
    };
    yield* inChunks(count, fillBins, SAMPLES_BETWEEN_PAUSES);

    const { area } = totals;
    const share = (part: number): number => part / area || 0;
    const shares = Array<number>(HISTOGRAM_BINS).fill(0);
    gaps.areas.forEach((part, bin) => {
        shares[Math.min(Math.floor((bin * HISTOGRAM_BINS) / FINE_BINS), HISTOGRAM_BINS - 1)] += share(part);
    });
    const measured = gaps.accumulate();
    const mostSeated = travel.accumulate();

    const [minGap, maxGap] = measured > 0 ? [totals.minGap, totals.maxGap] : [NaN, NaN];
    const [p5, p25, p50, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map((part) =>
        Math.min(gaps.reaching(part * measured) ?? NaN, maxGap)
    );
    const seat: SeatResult = {
        contact: share(totals.contact),
        gap: share(totals.gap),
        penetration: share(totals.penetration),
        overhang: share(totals.overhang),
        unknown: share(totals.unknown),
        seated: share(totals.seated),
        blocked: share(totals.blocked),
        area,
        wraps,
        metric,
        minGap,
        maxGap,
        meanGap: totals.sum / measured,
        rmsGap: Math.sqrt(totals.squares / measured),
        percentiles: { p5, p25, p50, p75, p95 },
        histogram: { min: minGap, max: maxGap, shares }
    };
    return {
        seat,
        reaming: { depth: Math.max(-minGap, 0) || 0, volume: totals.volume },
        travel: {
            toContact: totals.minAlong < Infinity ? totals.minAlong : null,
            toSeated: travel.reaching(rules.minSeatedShare * area)
        },
        bestTravel: travel.reaching(mostSeated)
    };
}
