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

// The loops below keep their state in typed arrays and locals. Objects of their own would lose the engine's optimised
// code at each collection of garbage, which costs more than a small map does.

/** Places in the totals: sums that are weighted by area, then the ranges of the gap and of that along the insertion. */
const [AREA, CONTACT, GAP, PENETRATION, OVERHANG, UNKNOWN, SEATED, BLOCKED, SUM, SQUARES, VOLUME] = [
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
];
const [MIN_GAP, MAX_GAP, MIN_ALONG, MAX_ALONG] = [11, 12, 13, 14];

function addTotals(
    totals: Float64Array,
    readings: Float32Array,
    { weights, points }: SeatSamples,
    rules: SeatRules,
    from: number,
    to: number
): void {
    const { tolerance, deepest } = rules;
    for (let i = from; i < to; i++) {
        const weight = weights[i];
        const along = readings[READING_FLOATS * i];
        const gap = gapOf(readings, i, rules);
        totals[AREA] += weight;
        totals[BLOCKED] += weight * readings[READING_FLOATS * i + 3];
        if (along < GAP_NONE / 2 && readings[READING_FLOATS * i + 2] === 0) {
            totals[MIN_ALONG] = Math.min(totals[MIN_ALONG], along);
            totals[MAX_ALONG] = Math.max(totals[MAX_ALONG], along);
            totals[VOLUME] -= points[4 * i + 3] * Math.min(along, 0);
        }
        if (gap < Infinity) {
            totals[gap > tolerance ? GAP : gap < -tolerance ? PENETRATION : CONTACT] += weight;
            totals[SEATED] += gap <= tolerance && gap >= -deepest ? weight : 0;
            totals[SUM] += weight * gap;
            totals[SQUARES] += weight * gap * gap;
            totals[MIN_GAP] = Math.min(totals[MIN_GAP], gap);
            totals[MAX_GAP] = Math.max(totals[MAX_GAP], gap);
        } else {
            totals[gap === Infinity ? OVERHANG : UNKNOWN] += weight;
        }
    }
}

/** Area in even steps of some quantity, with two more for what is beyond; then the lowest value, and the step. */
type Bins = Float64Array;
const [LOW, STEP] = [FINE_BINS + 2, FINE_BINS + 3];

function createBins(low: number, high: number): Bins {
    const bins = new Float64Array(STEP + 1);
    bins[LOW] = low;
    bins[STEP] = (high - low) / FINE_BINS;
    return bins;
}

function addToBin(bins: Bins, value: number, area: number): void {
    const bin = (value - bins[LOW]) / bins[STEP];
    bins[bin > 0 ? Math.min(bin, FINE_BINS + 1) | 0 : 0] += area;
}

/** Turns each step's area into the total so far, and gives the greatest of those. */
function accumulate(bins: Bins): number {
    let most = bins[0];
    for (let bin = 1; bin < LOW; bin++) {
        most = Math.max(most, (bins[bin] += bins[bin - 1]));
    }
    return most;
}

/** After `accumulate`: the end of the first step at which the total reaches an area; null if none does. */
function reaching(bins: Bins, area: number): number | null {
    for (let bin = 0; bin < LOW && bins[STEP] >= 0; bin++) {
        if (bins[bin] >= area * (1 - 1e-9)) {
            return bins[LOW] + (bin + 1) * bins[STEP];
        }
    }
    return null;
}

/** A sample is seated over a range of travel. Its area is added where that begins, and taken away where it ends. */
function fillBins(
    gaps: Bins,
    travel: Bins,
    readings: Float32Array,
    { weights }: SeatSamples,
    rules: SeatRules,
    from: number,
    to: number
): void {
    const { tolerance, deepest } = rules;
    for (let i = from; i < to; i++) {
        const gap = gapOf(readings, i, rules);
        const along = readings[READING_FLOATS * i];
        if (gap < Infinity) {
            addToBin(gaps, gap, weights[i]);
        }
        if (along < GAP_NONE / 2 && readings[READING_FLOATS * i + 2] === 0) {
            const travelPerGap = Math.max(along / readings[READING_FLOATS * i + 1] || 1, 1);
            addToBin(travel, along - tolerance * travelPerGap, weights[i]);
            addToBin(travel, along + deepest * travelPerGap, -weights[i]);
        } else if (Math.abs(gap) <= tolerance) {
            travel[0] += weights[i];
        }
    }
}

/** @param readings - See docking-layout.ts. */
export function* summarise(readings: Float32Array, samples: SeatSamples, rules: SeatRules): SlicedWork<SeatStatistics> {
    const { tolerance, deepest, metric, wraps } = rules;
    const overSamples = (run: (from: number, to: number) => void): SlicedWork =>
        inChunks(samples.count, run, SAMPLES_BETWEEN_PAUSES);
    const totals = new Float64Array(MAX_ALONG + 1);
    totals.set([Infinity, -Infinity, Infinity, -Infinity], MIN_GAP);
    yield* overSamples((from, to) => addTotals(totals, readings, samples, rules, from, to));

    const gaps = createBins(totals[MIN_GAP], totals[MAX_GAP]);
    const travel = createBins(
        totals[MIN_ALONG] - (metric === 'closest' ? rules.reach : tolerance),
        totals[MAX_ALONG] + deepest
    );
    yield* overSamples((from, to) => fillBins(gaps, travel, readings, samples, rules, from, to));

    const area = totals[AREA];
    const share = (part: number): number => part / area || 0;
    const measured = accumulate(gaps);
    const mostSeated = accumulate(travel);
    const upTo = (bin: number): number =>
        bin === HISTOGRAM_BINS ? measured : (gaps[(bin * FINE_BINS) / HISTOGRAM_BINS - 1] ?? 0);
    const shares = Array.from({ length: HISTOGRAM_BINS }, (_, bin) => share(upTo(bin + 1) - upTo(bin)));

    const [minGap, maxGap] = measured > 0 ? [totals[MIN_GAP], totals[MAX_GAP]] : [Infinity, Infinity];
    const [p5, p25, p50, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map((part) =>
        Math.min(reaching(gaps, part * measured) ?? Infinity, maxGap)
    );
    const seat: SeatResult = {
        contact: share(totals[CONTACT]),
        gap: share(totals[GAP]),
        penetration: share(totals[PENETRATION]),
        overhang: share(totals[OVERHANG]),
        unknown: share(totals[UNKNOWN]),
        seated: share(totals[SEATED]),
        blocked: share(totals[BLOCKED]),
        area,
        wraps,
        metric,
        minGap,
        maxGap,
        meanGap: measured > 0 ? totals[SUM] / measured : Infinity,
        rmsGap: measured > 0 ? Math.sqrt(totals[SQUARES] / measured) : Infinity,
        percentiles: { p5, p25, p50, p75, p95 },
        histogram: { min: minGap, max: maxGap, shares }
    };
    return {
        seat,
        reaming: { depth: Math.max(-minGap, 0), volume: totals[VOLUME] },
        travel: {
            toContact: totals[MIN_ALONG] < Infinity ? totals[MIN_ALONG] : null,
            toSeated: reaching(travel, rules.minSeatedShare * area)
        },
        bestTravel: reaching(travel, mostSeated)
    };
}
