import { Vec3 } from 'playcanvas';

const SAMPLES = 256;

/** The longest flight to consider, as a multiple of the time that a straight one would take. */
const LONGEST_FLIGHT = 3;

export interface Launch {
    speed: number;
    gravity: Vec3;
    drag: number;
}

const needed = new Vec3();

/**
 * The direction to launch in so as to pass through `offset`, on the flatter of the two arcs; for a point out of reach,
 * the direction that would reach it with the least extra speed.
 */
export function launchDirection(offset: Vec3, { speed, gravity, drag }: Launch, result: Vec3): Vec3 {
    const timeStep = (LONGEST_FLIGHT * offset.length()) / speed / SAMPLES;
    let leastSpeed = Infinity;
    result.copy(offset);
    for (let i = 1; i <= SAMPLES && leastSpeed > speed; i++) {
        // Under linear drag, a particle is at velocity * glide + gravity * fall after a time t.
        const t = i * timeStep;
        const glide = drag > 0 ? -Math.expm1(-drag * t) / drag : t;
        const fall = drag > 0 ? (t - glide) / drag : (t * t) / 2;
        needed.copy(offset).addScaled(gravity, -fall).divScalar(glide);
        if (needed.length() < leastSpeed) {
            leastSpeed = needed.length();
            result.copy(needed);
        }
    }
    return result.normalize();
}
