import { math } from 'playcanvas';

import type { Bounds } from '../../geometry/bounds.js';
import type { VolumeOutput } from '../display/volume-output.js';

import { CoarseLattice } from './coarse-lattice.js';
import { Convergence, compareBlocks } from './convergence.js';
import type { Lattice } from './lattice.js';

/** Neighbouring volumes are told of a change in a block's light of more than this share. */
const NOTICEABLE = 0.004;

/** A lattice that has not settled after this many readings never will. */
export const MOST_READINGS = 200;

const READINGS_IN_FLIGHT = 4;

/** The coarse steps of a leap. They are few while a lamp keeps moving, when the light should glide and not jump. */
const LEAP_STEPS = { least: 4, most: 24 };

/** Steps a lattice, shows it, and takes the readings that tell when it has settled. */
export class LatticeRun {
    readonly convergence = new Convergence();

    /** The steps between two readings: about as long as light takes to bounce once, or to diffuse a third of the way. */
    readonly interval: number;

    /** In all, and since the last change. */
    steps = 0;
    stepsSinceChange = 0;

    /** Settles when the readings that have been asked for are in. */
    reading: Promise<void> = Promise.resolve();

    /** The steps since the last change, as of the last reading that has come in. */
    private stepsRead = 0;
    private stepsUntilShown = 0;
    private announced: Float32Array | null = null;
    private readonly coarse: CoarseLattice | null;

    /** A leap costs as much as a step, so it takes the next one's place in the budget, but never twice in a row. */
    private skipsStep = false;
    private tookStep = false;

    /** @param fogBounds - Read whenever the lattice is shown. */
    constructor(
        readonly lattice: Lattice,
        private readonly output: VolumeOutput,
        private readonly fogBounds: Bounds
    ) {
        const { resolution } = lattice.frame;
        this.coarse = CoarseLattice.suits(lattice) ? new CoarseLattice(lattice) : null;
        this.interval = Math.ceil(lattice.diffuses ? Math.max(resolution, resolution ** 2 / 16) : resolution / 2);
    }

    get exhausted(): boolean {
        return this.stepsRead >= MOST_READINGS * this.interval;
    }

    /** Whether so many readings are on their way that more steps may well be wasted. A CPU can run far ahead of its GPU. */
    isAhead(stepsPerFrame: number): boolean {
        return this.stepsSinceChange - this.stepsRead >= READINGS_IN_FLIGHT * Math.max(this.interval, stepsPerFrame);
    }

    /** Takes over from whatever the output shows. */
    start(): void {
        const { lattice, output } = this;
        if (output.source) {
            lattice.seed(output.index);

            // A leap would take the coarse lattice's own filling for a change in the lamps.
            this.coarse?.advance(lattice.frame.resolution);
        }

        // A seed holds less detail than a state. A bake stays on show while the lattice fills that in.
        this.stepsUntilShown = output.source?.baked ? 2 * this.interval : 0;
        this.advance(0);
    }

    /**
     * Call when the steady state has moved.
     *
     * @param lampsOnly - Whether nothing but the lamps has changed, so that the light can leap most of the way.
     */
    restart(lampsOnly: boolean): void {
        if (lampsOnly && this.coarse) {
            this.coarse.leap(math.clamp(this.stepsSinceChange, LEAP_STEPS.least, LEAP_STEPS.most));
            this.skipsStep = this.tookStep;
        } else {
            this.coarse?.follow();
        }
        this.convergence.restart();
        this.stepsSinceChange = this.stepsRead = 0;
    }

    advance(steps: number): void {
        const { lattice } = this;
        for (let step = 1; step <= steps; step++) {
            this.tookStep = !this.skipsStep;
            this.skipsStep = false;
            if (this.tookStep) {
                lattice.step();
            }
            this.stepsSinceChange++;
            if (++this.steps % this.interval === 0) {
                lattice.resolve();
                this.takeReading();
            }
        }
        if (steps === 0 || this.steps % this.interval !== 0) {
            lattice.resolve();
        }

        // At twice the pace of the fine lattice, the coarse one is the first to settle.
        this.coarse?.advance(Math.ceil(steps / 2));
        if (this.steps >= this.stepsUntilShown) {
            this.output.show(lattice, this.fogBounds);
        }
    }

    destroy(): void {
        this.lattice.destroy();
        this.coarse?.destroy();
    }

    private takeReading(): void {
        const { convergence, stepsSinceChange } = this;
        const { epoch } = convergence;
        this.reading = Promise.all([this.lattice.readBlocks(), this.reading]).then(([blocks]) => {
            if (epoch === convergence.epoch) {
                convergence.add(blocks);
                this.stepsRead = stepsSinceChange;
            }
            if (!this.announced || compareBlocks(this.announced, blocks).largest > NOTICEABLE) {
                this.announced = blocks;
                this.output.version++;
            }
        });

        // A read fails only if the device is lost, which whoever waits for it will hear.
        this.reading.catch(() => undefined);
    }
}
