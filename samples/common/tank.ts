import type { GpuParticleEmitter } from 'playcanvas-gridwork';

/** Feeds an emitter for a limited time. */
export class Tank {
    secondsUsed = 0;

    constructor(
        private readonly emitter: GpuParticleEmitter,
        private readonly seconds: number
    ) {}

    /** From 1 down to 0. */
    get left(): number {
        return Math.max(1 - this.secondsUsed / this.seconds, 0);
    }

    get particlesUsed(): number {
        return this.secondsUsed * this.emitter.particlesPerSecond;
    }

    /** Call every frame. */
    update(dt: number, open: boolean): void {
        if (open && this.left > 0) {
            this.secondsUsed += dt;
            this.emitter.play();
        } else {
            this.emitter.stop();
        }
    }

    /** Also removes the emitter's particles, and with them its totals. */
    refill(): void {
        this.secondsUsed = 0;
        this.emitter.reset();
    }
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
