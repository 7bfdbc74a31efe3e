import type { GpuParticleEmitter } from 'playcanvas-gridwork';

import { Tank, percent } from '../common/tank.js';

import type { Fire } from './fire.js';

const SECONDS_OF_FOAM = 20;

/** In seconds. A run as quick as the first gets full marks for time, and one as slow as the second gets none. */
const PAR_TIME = 10;
const SLOWEST_TIME = 45;

/** In seconds. Foam that is in the air when the extinguisher runs dry may still do the job. */
const LONGEST_FLIGHT = 1.5;

/** One attempt at putting out the fires, and its score. */
export class Drill {
    readonly tank: Tank;

    /** The outcome, once there is one. */
    result: { title: string; text: string } | null = null;

    private seconds = 0;
    private secondsDry = 0;

    /** For each fire, the particles that have entered its base. */
    private readonly entries = new Map<Fire, number>();
    private onTarget = 0;
    private reading = false;

    /** Counts restarts, so that an answer from before one is not used. */
    private attempt = 0;

    constructor(
        private readonly foam: GpuParticleEmitter,
        readonly fires: readonly Fire[]
    ) {
        this.tank = new Tank(foam, SECONDS_OF_FOAM);
        foam.triggers = fires.map(({ base }) => ({ entity: base, shape: 'box' }));
    }

    /** The share of the foam that reached the base of a burning fire. */
    get accuracy(): number {
        return Math.min(this.onTarget / this.tank.particlesUsed || 0, 1);
    }

    get rows(): Record<string, string> {
        const fires = this.fires.map(({ name, heat }) => [name, heat > 0 ? `burning, ${percent(heat)}` : 'out']);
        return {
            ...Object.fromEntries(fires),
            Time: `${this.seconds.toFixed(1)} s`,
            'Foam left': percent(this.tank.left),
            'On target': percent(this.accuracy)
        };
    }

    restart(): void {
        this.attempt++;
        this.result = null;
        this.seconds = this.secondsDry = this.onTarget = 0;
        this.entries.clear();
        this.tank.refill();
        this.fires.forEach((fire) => (fire.heat = 1));
    }

    /** The clock starts with the first squeeze. */
    update(dt: number, squeezed: boolean): void {
        this.tank.update(dt, squeezed && !this.result);
        this.fires.forEach((fire) => fire.update(dt));
        if (this.result || this.tank.secondsUsed === 0) {
            return;
        }
        this.seconds += dt;
        this.secondsDry += this.tank.left > 0 ? 0 : dt;
        if (!this.reading) {
            this.reading = true;
            this.countFoam().finally(() => (this.reading = false));
        }
    }

    /** The counts are running totals, so none is lost however seldom they arrive. */
    private async countFoam(): Promise<void> {
        const { attempt, foam, secondsDry } = this;
        const counts = await foam.readTriggers();
        if (attempt !== this.attempt) {
            return;
        }
        for (const fire of this.fires) {
            const entries = counts.get(fire.base)?.entries ?? 0;
            const fresh = fire.heat > 0 ? entries - (this.entries.get(fire) ?? 0) : 0;
            this.entries.set(fire, entries);
            this.onTarget += fresh;
            fire.douse(fresh / foam.particlesPerSecond);
        }
        if (this.fires.every(({ heat }) => heat === 0)) {
            this.result = this.score();
        } else if (secondsDry > LONGEST_FLIGHT) {
            this.result = { title: 'Score: 0', text: 'The extinguisher is empty. Aim at the base, not at the flames.' };
        }
    }

    private score(): { title: string; text: string } {
        const speed = Math.min(Math.max((SLOWEST_TIME - this.seconds) / (SLOWEST_TIME - PAR_TIME), 0), 1);
        const [time, aim, thrift] = [40 * speed, 30 * this.accuracy, 30 * this.tank.left].map(Math.round);
        return {
            title: `Score: ${time + aim + thrift}`,
            text: `All fires are out. Time ${time} of 40, aim ${aim} of 30, foam saved ${thrift} of 30.`
        };
    }
}
