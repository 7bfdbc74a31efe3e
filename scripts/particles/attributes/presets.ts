import { CURVE_LINEAR, Color, Curve, CurveSet, PARTICLESORT_DISTANCE, Vec3 } from 'playcanvas';

import type { EmissionAttributes } from './emission-attributes.js';

/** @enum {string} */
export const Preset = {
    None: 'none',
    Foam: 'foam',
    WaterSpray: 'water',
    Sparks: 'sparks',
    Paint: 'paint',
    Smoke: 'smoke',
    Fire: 'fire',
    Rain: 'rain',
    Snow: 'snow'
} as const;

export type PresetName = (typeof Preset)[keyof typeof Preset];

export const PRESET_NAMES = /* @__PURE__ */ Object.values(Preset);

/** @param keys - Each time, followed by its value. */
function graph(...keys: number[]): Curve {
    return Object.assign(new Curve(keys), { type: CURVE_LINEAR });
}

/** @param stops - Each a time, then red, green and blue. */
function gradient(...stops: number[][]): CurveSet {
    const channels = [1, 2, 3].map((channel) => stops.flatMap((stop) => [stop[0], stop[channel]]));
    return Object.assign(new CurveSet(channels), { type: CURVE_LINEAR });
}

// In metres and seconds. Each is a function, so that no two emitters share a vector or a curve.
const PRESETS: Record<PresetName, () => Partial<EmissionAttributes>> = {
    none: () => ({}),
    foam: () => ({
        particlesPerSecond: 6000,
        lifetime: 12,
        lifetimeVariation: 0.25,
        speed: 10,
        speedVariation: 0.2,
        spreadAngle: 9,
        drag: 1,
        turbulence: 2.5,
        turbulenceSize: 0.4,
        turbulenceSpeed: 4,
        bounce: 0.08,
        friction: 1.6,
        particleSize: 0.075,
        sizeVariation: 0.6,
        scaleGraph: graph(0, 0.25, 0.025, 0.8, 0.15, 1.15, 0.8, 1, 1, 0.3),
        color: new Color(1, 1, 1),
        intensity: 1.45,
        opacity: 0.6,
        sprite: 'cloud',
        stretch: 0.006,
        particleRadius: 0.015,
        roughness: 0.5
    }),
    water: () => ({
        particlesPerSecond: 24000,
        lifetime: 1.6,
        lifetimeVariation: 0.4,
        speed: 9,
        speedVariation: 0.18,
        spreadAngle: 12,
        drag: 0.5,
        turbulence: 2,
        turbulenceSize: 0.3,
        turbulenceSpeed: 6,
        bounce: 0.22,
        friction: 0.25,
        particleSize: 0.007,
        sizeVariation: 0.7,
        stretch: 0.008,
        color: new Color(0.8, 0.9, 1),
        intensity: 1.2,
        opacity: 0.4,
        roughness: 0.6
    }),
    sparks: () => ({
        particlesPerSecond: 900,
        lifetime: 1.1,
        lifetimeVariation: 0.7,
        speed: 4.5,
        speedVariation: 0.7,
        spreadAngle: 55,
        drag: 0.9,
        bounce: 0.45,
        friction: 0.25,
        sprite: 'glow',
        particleSize: 0.016,
        sizeVariation: 0.5,
        stretch: 0.03,
        color: new Color(1, 1, 1),
        colorGraph: gradient([0, 1, 0.85, 0.5], [0.25, 1, 0.6, 0.15], [1, 0.8, 0.2, 0.02]),
        intensity: 1.8,
        opacity: 1,
        additivity: 0.7,
        roughness: 0.4
    }),
    paint: () => ({
        particlesPerSecond: 24000,
        lifetime: 4,
        speed: 8,
        speedVariation: 0.3,
        emitterShape: 'fan',
        spreadAngle: 36,
        fanThickness: 9,
        gravity: new Vec3(0, -2, 0),
        drag: 2.2,
        turbulence: 2,
        turbulenceSize: 0.3,
        turbulenceSpeed: 4,
        onHit: 'stick',
        sprite: 'glow',
        particleSize: 0.016,
        sizeVariation: 0.6,
        color: new Color(0.85, 0.1, 0.08),
        opacity: 0.45
    }),
    smoke: () => ({
        particlesPerSecond: 45,
        lifetime: 6,
        lifetimeVariation: 0.25,
        speed: 0.12,
        emitterShape: 'sphere',
        emitterRadius: 0.12,
        gravity: new Vec3(0, 0.9, 0),
        drag: 1.4,
        turbulence: 0.55,
        turbulenceSize: 1.4,
        turbulenceSpeed: 0.6,
        bounce: 0,
        friction: 0,
        sprite: 'cloud',
        particleSize: 1.1,
        sizeVariation: 0.3,
        scaleGraph: graph(0, 0.25, 0.3, 0.7, 1, 1.5),
        startAngleSpread: 180,
        spinSpread: 25,
        color: new Color(0.72, 0.72, 0.74),
        colorGraph: gradient([0, 0.45, 0.45, 0.45], [1, 0.9, 0.9, 0.9]),
        colorGraph2: gradient([0, 0.75, 0.75, 0.75], [1, 1, 1, 1]),
        opacity: 0.55,
        alphaGraph: graph(0, 0, 0.06, 1, 0.4, 0.55, 1, 0),
        sort: PARTICLESORT_DISTANCE,
        depthSoftening: 0.25,
        particleRadius: 0.15
    }),
    fire: () => ({
        particlesPerSecond: 380,
        lifetime: 0.8,
        lifetimeVariation: 0.35,
        speed: 0.05,
        emitterShape: 'box',
        emitterExtents: new Vec3(0.32, 0.05, 0.32),
        gravity: new Vec3(0, 4.2, 0),
        drag: 1.6,
        turbulence: 2,
        turbulenceSize: 0.8,
        turbulenceSpeed: 2.2,
        bounce: 0,
        friction: 0,
        sprite: 'cloud',
        particleSize: 0.21,
        sizeVariation: 0.35,
        scaleGraph: graph(0, 0.7, 0.25, 1, 0.6, 0.75, 1, 0.2),
        color: new Color(1, 1, 1),
        colorGraph: gradient([0, 1, 0.88, 0.5], [0.3, 1, 0.8, 0.3], [0.6, 1, 0.52, 0.07], [1, 0.7, 0.15, 0.02]),
        opacity: 0.6,
        alphaGraph: graph(0, 0, 0.3, 0.8, 0.6, 1, 1, 0),
        depthSoftening: 0.08,
        stretch: 0.24,
        additivity: 0.35,
        intensity: 1.2
    }),
    rain: () => ({
        particlesPerSecond: 16000,
        lifetime: 2,
        speed: 0,
        emitterShape: 'box',
        emitterExtents: new Vec3(14, 0.5, 14),
        preWarm: true,
        // It starts at rest, so that it falls however the entity is turned, and these bring it to 8 m/s at once.
        gravity: new Vec3(0, -48, 0),
        drag: 6,
        wind: new Vec3(0.7, 0, 0.2),
        onHit: 'kill',
        sprite: 'glow',
        particleSize: 0.008,
        sizeVariation: 0.5,
        stretch: 0.03,
        color: new Color(0.8, 0.86, 0.95),
        opacity: 0.8
    }),
    snow: () => ({
        particlesPerSecond: 2500,
        lifetime: 10,
        lifetimeVariation: 0.2,
        speed: 0,
        emitterShape: 'box',
        emitterExtents: new Vec3(14, 0.5, 14),
        preWarm: true,
        gravity: new Vec3(0, -2.7, 0),
        drag: 3,
        wind: new Vec3(0.2, 0, 0.05),
        turbulence: 1.3,
        turbulenceSize: 1.6,
        turbulenceSpeed: 0.7,
        onHit: 'stick',
        sprite: 'glow',
        particleSize: 0.028,
        sizeVariation: 0.6,
        color: new Color(1, 1, 1),
        opacity: 1,
        alphaGraph: graph(0, 0, 0.05, 1, 0.85, 1, 1, 0),
        particleRadius: 0.007
    })
};

/** The attributes that a preset supplies; none, if there is no such preset. */
export function presetValues(name: unknown): Partial<EmissionAttributes> {
    return PRESETS[PRESET_NAMES.find((known) => known === name) ?? 'none']();
}
