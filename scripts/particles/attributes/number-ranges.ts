import { HUGE } from '../../gpu/read-values.js';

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
    seed: [-1e15, 1e15, 0],

    drag: [0, HUGE, 0],
    turbulence: [0, HUGE, 0],
    turbulenceSize: [1e-6, HUGE, 1],
    turbulenceSpeed: [0, HUGE, 1],

    bounce: [0, 1, 0],
    friction: [0, HUGE, 0],
    roughness: [0, 1, 0],
    lifeLoss: [0, 1, 0],
    particleRadius: [0, HUGE, 0],
    hitSamples: [0, 4096, 0],
    splashCount: [1, 1000, 1],

    coverageSize: [1e-6, HUGE, 0.06],
    coverageOpacity: [0, 1, 0.25],
    coverageGloss: [0, 1, 0.5],

    particleSize: [0, HUGE, 0],
    sizeVariation: [0, 1, 0],
    intensity: [0, HUGE, 1],
    opacity: [0, 1, 1],
    additivity: [0, 1, 0],
    depthSoftening: [0, HUGE, 0],
    quality: [0, 1, 1],

    animTilesX: [1, 4096, 1],
    animTilesY: [1, 4096, 1],
    animStartFrame: [0, HUGE, 0],
    animNumFrames: [0, HUGE, 0],
    animNumAnimations: [1, HUGE, 1],
    animIndex: [0, HUGE, 0],
    animSpeed: [0, HUGE, 1],
    startAngle: [-HUGE, HUGE, 0],
    startAngleSpread: [0, HUGE, 0],
    spin: [-HUGE, HUGE, 0],
    spinSpread: [0, HUGE, 0],
    stretch: [0, HUGE, 0],
    trailLength: [0, HUGE, 0],
    trailSegments: [1, 30, 8],
    trailWidth: [0, HUGE, 1]
} as const;

export type NumberName = keyof typeof RANGES;
