import type { BindingTarget } from '../gpu/bindings.js';

import { PARTICLE_ODD_ORIGIN } from './particle-layout.js';
import type { ParticleRing } from './particle-ring.js';

/**
 * Keeps float32 positions exact far from the world's origin, by measuring them from near the emitter. Shifting a
 * living particle could round it through a surface, so there are two origins: the newborn use one, and the other is
 * moved up to the emitter when the last particle that uses it has died.
 */
export class ParticleOrigins {
    /** The even origin, then the odd one. */
    readonly points = [new Float32Array(3), new Float32Array(3)];

    private index = 0;
    private firstUser = 0;

    get current(): Float32Array {
        return this.points[this.index];
    }

    /** The flag of a particle that is born now. */
    get flag(): number {
        return this.index * PARTICLE_ODD_ORIGIN;
    }

    /** Call before births at a position. */
    follow(position: ArrayLike<number>, ring: ParticleRing): void {
        const [x, y, z] = this.current;
        const moved =
            x !== Math.fround(position[0]) || y !== Math.fround(position[1]) || z !== Math.fround(position[2]);
        if (ring.count === 0 || (moved && ring.oldest >= this.firstUser)) {
            this.index = 1 - this.index;
            this.firstUser = ring.next;
            for (let axis = 0; axis < 3; axis++) {
                this.current[axis] = position[axis];
            }
        }
    }

    bind(target: BindingTarget): void {
        target.setParameter('particleEvenOrigin', this.points[0]);
        target.setParameter('particleOddOrigin', this.points[1]);
    }
}
