import type { SwitchedTarget } from '../gpu/switched-kernel.js';

import type { EmitterSettings } from './emitter-settings.js';
import type { ParticlePool } from './particle-pool.js';

/** The greatest age that a particle can reach, in seconds. */
export function longestLife({ lifetime, lifetimeVariation }: EmitterSettings): number {
    return lifetime * (1 + lifetimeVariation);
}

/** Supplies shaders/particles/traits.wgsl. */
export function bindTraits(target: SwitchedTarget, settings: EmitterSettings, pool: ParticlePool): void {
    target.setSwitch('particleLifeVaries', settings.lifetimeVariation > 0);
    target.setParameter('particleTraitSeed', pool.traitSeed);
    target.setParameter('particleLifetime', settings.lifetime);
    target.setParameter('particleLifetimeVariation', settings.lifetimeVariation);
}
