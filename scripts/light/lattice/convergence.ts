import { math } from 'playcanvas';

/** The light has settled when no block is thought to be further than this share from its steady state. */
const TOLERANCE = 0.007;

/** A block that has less than this share of the mean light is judged as if it had that much. */
const DIMMEST = 0.01;

/** The ratio of one change to the last is taken to lie in this range. Near the end it is mostly noise. */
const DECAY = { least: 0.5, most: 0.95 };

const READINGS_KEPT = 4;

/** How far some blocks are from some others: the largest share of any block's light, and the sum of the shares. */
export function compareBlocks(before: Float32Array, after: Float32Array): { largest: number; total: number } {
    const floor = (DIMMEST * after.reduce((sum, light) => sum + light, 0)) / after.length + 1e-7;
    let largest = 0;
    let total = 0;
    after.forEach((light, i) => {
        const share = Math.abs(light - before[i]) / (light + floor);
        largest = Math.max(largest, share);
        total += share;
    });
    return { largest, total };
}

/**
 * Judges how far a lattice is from its steady state, from readings at even intervals. The changes between readings
 * shrink by a steady ratio, so what remains is the sum of a geometric series.
 */
export class Convergence {
    /** From 0 at a change to 1 when settled. It never falls in between. */
    progress = 0;

    /** Counts the changes. A reading that was asked for before the last one is of no use. */
    epoch = 0;

    /** The latest first. */
    private readings: Float32Array[] = [];
    private changes: number[] = [];
    private lastTotal = 0;

    get settled(): boolean {
        return this.progress === 1;
    }

    restart(): void {
        this.progress = this.lastTotal = 0;
        this.readings = [];
        this.changes = [];
        this.epoch++;
    }

    add(blocks: Float32Array): void {
        const { readings, lastTotal } = this;
        if (readings.length > 0) {
            const { largest, total } = compareBlocks(readings[0], blocks);
            const decay = lastTotal > 0 ? math.clamp(total / lastTotal, DECAY.least, DECAY.most) : DECAY.most;

            // Dithered rounding never stops, but over several readings it does not add up as a true change does.
            const drift = compareBlocks(readings[readings.length - 1], blocks).largest / readings.length;
            const tail = (Math.min(largest, drift) * decay) / (1 - decay);

            // Light that has overshot stands still as it turns back, which must not be taken for rest.
            this.changes = [largest, ...this.changes.slice(0, 2)];
            const travelled = this.changes.reduce((sum, change) => sum + change);
            this.progress = math.clamp(Math.log(Math.max(tail, travelled)) / Math.log(TOLERANCE), this.progress, 1);
            this.lastTotal = total;
        }
        this.readings = [blocks, ...readings.slice(0, READINGS_KEPT - 1)];
    }
}
