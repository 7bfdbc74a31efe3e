/** Products of two such values still fit a float32. */
export const HUGE = 1e12;

/** The least and the greatest value of each number attribute, and what stands in for one that is not a number. */
export const RANGES = {
    particlesPerSecond: [0, HUGE, 0],
    lifetime: [0, HUGE, 0],
    lifetimeVariation: [0, 1, 0],
    speed: [-HUGE, HUGE, 0],
    speedVariation: [0, 1, 0],
    spreadAngle: [0, 360, 0],
    inheritVelocity: [0, 1, 0],
    emitterRadius: [0, HUGE, 0],
    emitterRadiusInner: [0, HUGE, 0],
    fanThickness: [0, 180, 0],
    duration: [0.01, HUGE, 1],
    burstCount: [0, HUGE, 0],
    seed: [-HUGE, HUGE, 0],

    drag: [0, HUGE, 0],
    turbulence: [0, HUGE, 0],
    turbulenceSize: [1e-6, HUGE, 1],
    turbulenceSpeed: [0, HUGE, 1],

    bounce: [0, 1, 0],
    friction: [0, HUGE, 0],

    particleSize: [0, HUGE, 0],
    opacity: [0, 1, 1]
} as const;

export type NumberName = keyof typeof RANGES;
