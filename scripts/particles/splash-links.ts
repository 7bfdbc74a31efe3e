import type { AppBase, Entity } from 'playcanvas';

import { appShared } from '../gpu/app-shared.js';
import type { Reporter } from '../gpu/reporter.js';

import type { SplashTaker } from './contacts/splash-feeder.js';

/** Joins an enabled emitter to the one that takes its splashes, and to those that feed it. */
export class SplashLinks {
    private readonly all: Map<Entity, SplashLinks>;
    private readonly feeders = new Set<SplashLinks>();
    private child: SplashLinks | null = null;
    private waiting = false;

    /** @param advance - Brings the emitter up to the present. */
    constructor(
        app: AppBase,
        private readonly entity: Entity,
        private readonly taker: SplashTaker,
        private readonly advance: (endsFrame: boolean) => void
    ) {
        this.all = appShared(app, 'splashLinks', () => new Map<Entity, SplashLinks>());
        this.all.set(entity, this);
    }

    get feederCount(): number {
        return this.feeders.size;
    }

    /** Returns the taker on an entity, if it has an enabled one. */
    feed(entity: Entity | null, reporter: Reporter): SplashTaker | null {
        if (entity === this.entity || (entity?.enabled && !entity.script?.has('gpuParticleEmitter'))) {
            reporter.warn(
                `splash is "${entity.name}", so nothing splashes. Set it to another entity with a GpuParticleEmitter.`,
                'splash'
            );
        }
        const child = (entity && entity !== this.entity && this.all.get(entity)) || null;
        if (child !== this.child) {
            this.child?.feeders.delete(this);
            child?.feeders.add(this);
            this.child = child;
        }
        return child?.taker ?? null;
    }

    /** Splashes are born within a frame, so their causes take it first. Emitters that feed each other do not wait. */
    advanceFeeders(endsFrame: boolean): void {
        this.waiting = true;
        for (const feeder of this.feeders) {
            if (!feeder.waiting) {
                feeder.advance(endsFrame);
            }
        }
        this.waiting = false;
    }

    destroy(): void {
        this.child?.feeders.delete(this);
        this.all.delete(this.entity);
    }
}
