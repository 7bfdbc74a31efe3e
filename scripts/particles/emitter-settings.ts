import { Asset, Color, GraphNode, Texture } from 'playcanvas';
import type { Entity, Vec3 } from 'playcanvas';

import type { Reporter } from '../gpu/reporter.js';

import { PARTICLE_DEAD, PARTICLE_FLYING, PARTICLE_STUCK } from './particle-layout.js';

/** Products of two such values still fit a float32. */
const HUGE = 1e12;

/** The least and the greatest value of each number, and what stands in for one that is not a number. */
const RANGES = {
    particlesPerSecond: [0, HUGE, 0],
    lifetime: [0, HUGE, 0],
    speed: [-HUGE, HUGE, 0],
    speedVariation: [0, 1, 0],
    spreadAngle: [0, 360, 0],
    drag: [0, HUGE, 0],
    bounce: [0, 1, 0],
    friction: [0, HUGE, 0],
    particleSize: [0, HUGE, 0],
    opacity: [0, 1, 1],
    seed: [-HUGE, HUGE, 0]
} as const;

type NumberName = keyof typeof RANGES;

const NUMBER_NAMES = /* @__PURE__ */ Object.keys(RANGES) as NumberName[];

const HIT_PHASES: Record<string, number | undefined> = {
    bounce: PARTICLE_FLYING,
    stick: PARTICLE_STUCK,
    kill: PARTICLE_DEAD
};

const NO_ENTITIES: readonly Entity[] = [];

/** The attributes of a GpuParticleEmitter, as users set them. */
export interface EmitterAttributes extends Readonly<Record<NumberName, number>> {
    readonly numParticles: number;
    readonly gravity: Vec3;
    readonly collide: boolean;
    readonly onHit: string;
    readonly ignore: readonly (Entity | null)[];
    readonly color: Color;
    readonly colorMap: Asset | Texture | null;
}

/** The attributes, each made safe. */
export interface EmitterSettings extends Record<NumberName, number> {
    readonly gravity: Float32Array;
    hitPhase: number;
    ignore: EmitterAttributes['ignore'];
    color: Color;
    colorMap: EmitterAttributes['colorMap'];
}

function isEntityOrBlank(value: unknown): boolean {
    return !value || value instanceof GraphNode;
}

function readReferences(
    settings: EmitterSettings,
    { ignore, color, colorMap }: EmitterAttributes,
    reporter: Reporter
): void {
    settings.ignore = Array.isArray(ignore) && ignore.every(isEntityOrBlank) ? ignore : NO_ENTITIES;
    if (ignore && settings.ignore !== ignore) {
        reporter.warn('ignore is not an array of entities, so it is not used. Set it to one, or to [].');
    }
    settings.color = Number.isFinite(color?.r + color?.g + color?.b + color?.a) ? color : Color.WHITE;
    if (settings.color !== color) {
        reporter.warn(`color is ${color}, so white is used. Set it to a Color.`, 'color');
    }
    settings.colorMap =
        colorMap instanceof Texture || (colorMap instanceof Asset && colorMap.type === 'texture') ? colorMap : null;
    if (colorMap && !settings.colorMap) {
        reporter.warn(
            'colorMap is not a texture, so the default droplet is drawn. Set it to a texture Asset or a Texture.'
        );
    }
}

export function createSettings(): EmitterSettings {
    const numbers = Object.fromEntries(NUMBER_NAMES.map((name) => [name, 0])) as Record<NumberName, number>;
    return {
        ...numbers,
        gravity: new Float32Array(3),
        hitPhase: PARTICLE_FLYING,
        ignore: NO_ENTITIES,
        color: Color.WHITE,
        colorMap: null
    };
}

/** Call every frame: scripts get no event when an attribute is set, and vectors are edited in place. */
export function readSettings(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    for (const name of NUMBER_NAMES) {
        const value = attributes[name];
        const [least, greatest, standIn] = RANGES[name];
        const isNumber = typeof value === 'number' && !Number.isNaN(value);
        settings[name] = isNumber ? Math.min(Math.max(value, least), greatest) : standIn;
        if (!isNumber || value < least || (value > greatest && greatest < HUGE)) {
            const range = greatest < HUGE ? ` from ${least} to ${greatest}` : least === 0 ? ', 0 or more' : '';
            reporter.warn(`${name} is ${value}, so ${settings[name]} is used. Set it to a number${range}.`, name);
        }
    }

    const { gravity, onHit } = attributes;
    if (Math.abs(gravity?.x) + Math.abs(gravity?.y) + Math.abs(gravity?.z) <= HUGE) {
        settings.gravity[0] = gravity.x;
        settings.gravity[1] = gravity.y;
        settings.gravity[2] = gravity.z;
    } else {
        settings.gravity.fill(0);
        reporter.warn(`gravity is ${gravity}, so none is used. Set it to a Vec3 of finite numbers.`, 'gravity');
    }

    settings.hitPhase = HIT_PHASES[onHit] ?? PARTICLE_FLYING;
    if (HIT_PHASES[onHit] === undefined) {
        reporter.warn(`onHit is "${onHit}", so particles bounce. Set it to "bounce", "stick" or "kill".`, 'onHit');
    }
    readReferences(settings, attributes, reporter);
}
