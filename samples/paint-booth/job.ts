import type { Entity } from 'playcanvas';

import type { GpuParticleEmitter } from 'playcanvas-gridwork';

import { Tank, percent } from '../common/tank.js';

const SECONDS_OF_PAINT = 25;

/** In seconds. */
const MEASURING_INTERVAL = 0.25;

/** Paint on all of the glass costs this share of the score. */
const GLASS_PENALTY = 0.5;

/** The share of the door from which it counts as finished. The handle hides a little of it. */
const FINISHED = 0.98;

/** One attempt at painting the door, and its score. */
export class Job {
    readonly tank: Tank;

    /** Shares of area. */
    private covered = 0;
    private overspray = 0;

    /** The share of the paint that landed on the door. */
    private efficiency = 0;

    /** Seconds until the next measurement; infinite while one is under way. */
    private wait = 0;

    /** Counts restarts, so that an answer from before one is not used. */
    private attempt = 0;

    constructor(
        private readonly gun: GpuParticleEmitter,
        private readonly door: Entity,
        private readonly glass: Entity
    ) {
        this.tank = new Tank(gun, SECONDS_OF_PAINT);
    }

    get score(): number {
        return Math.round(100 * Math.max(this.covered - GLASS_PENALTY * this.overspray, 0));
    }

    get over(): boolean {
        return this.covered >= FINISHED || this.tank.left === 0;
    }

    get rows(): Record<string, string> {
        return {
            'Door covered': percent(this.covered),
            'Glass covered': percent(this.overspray),
            'Paint on the door': percent(this.efficiency),
            'Paint left': percent(this.tank.left),
            Score: `${this.score}`
        };
    }

    restart(): void {
        this.attempt++;
        this.covered = this.overspray = this.efficiency = 0;
        this.tank.refill();
        this.gun.clearCoverage();
    }

    update(dt: number, squeezed: boolean): void {
        this.tank.update(dt, squeezed);
        this.wait -= dt;
        if (this.wait <= 0 && this.gun.isPlaying) {
            this.wait = Infinity;
            this.measure().finally(() => (this.wait = MEASURING_INTERVAL));
        }
    }

    private async measure(): Promise<void> {
        const { attempt, gun, door, glass } = this;
        const { particlesUsed } = this.tank;
        const [shares, hits] = await Promise.all([gun.readCoverage(), gun.readHitTotal(door)]);
        if (attempt === this.attempt) {
            this.covered = shares.get(door) ?? 0;
            this.overspray = shares.get(glass) ?? 0;
            this.efficiency = Math.min(hits / particlesUsed || 0, 1);
        }
    }
}
