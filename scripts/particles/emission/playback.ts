import type { EmitterSettings } from '../emitter-settings.js';

/** In seconds. A cycle that ends with a step must not spill into the next, whatever the sum rounds to. */
const ALLOWANCE = 1e-9;

/** Takes the births of a step, at times counted from its start. */
export interface BirthTaker {
    burst(count: number, time: number): void;
    stream(start: number, end: number): void;
}

/** Whether an emitter is emitting, and how far through its cycle it is. */
export class Playback {
    paused = false;

    /** Null before a cycle's burst. */
    cycleTime: number | null = null;

    /** Whether a warm-up would only replace particles that were lost. */
    refills = false;

    /** Null until `play` or `stop` is called, since autoPlay may be assigned after the script has started. */
    private wanted: boolean | null = null;
    private cold = true;

    constructor(private readonly settings: EmitterSettings) {}

    get emitting(): boolean {
        const { autoPlay, loop, duration } = this.settings;
        return (this.wanted ?? autoPlay) && (loop || (this.cycleTime ?? 0) < duration - ALLOWANCE);
    }

    /** Starts a cycle, unless one is under way. */
    play(): void {
        if (!this.emitting) {
            this.cycleTime = null;
        }
        this.wanted = true;
    }

    stop(): void {
        this.wanted = false;
    }

    reset(): void {
        this.cycleTime = null;
        this.cold = true;
        this.refills = false;
    }

    /** Goes on from where another is. Its particles are gone, so a loop that warms up does so again. */
    resume(other: Playback): void {
        ({ paused: this.paused, wanted: this.wanted, cycleTime: this.cycleTime } = other);
        this.refills = other.refills || !other.cold;
    }

    /** True once, when a loop that asks for it first emits. */
    takeWarmUp(): boolean {
        const starts = this.cold && this.emitting;
        this.cold &&= !starts;
        return starts && this.settings.preWarm && this.settings.loop;
    }

    /** Moves on by one step. */
    advance(seconds: number, births: BirthTaker): void {
        const { loop, duration, burstCount } = this.settings;
        for (let time = 0; time < seconds - ALLOWANCE && this.emitting;) {
            if (this.cycleTime === null || this.cycleTime >= duration - ALLOWANCE) {
                this.cycleTime = 0;
                births.burst(Math.floor(burstCount), time);
            }
            // Cycles with nothing to mark them need not be told apart.
            const endless = loop && burstCount < 1;
            const end: number = endless ? seconds : Math.min(time + duration - this.cycleTime, seconds);
            births.stream(time, end);
            this.cycleTime += endless ? 0 : end - time;
            time = end;
        }
    }
}
