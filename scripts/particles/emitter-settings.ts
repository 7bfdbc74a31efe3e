import { GraphNode } from 'playcanvas';
import type { Entity } from 'playcanvas';

import type { Reporter } from '../gpu/reporter.js';

import { EmitterShape } from './attributes/emission-attributes.js';
import type { EmissionAttributes } from './attributes/emission-attributes.js';
import type { ForceField } from './attributes/force-attributes.js';
import { RANGES } from './attributes/number-ranges.js';
import type { NumberName } from './attributes/number-ranges.js';
import { PRESET_NAMES } from './attributes/presets.js';
import type { PresetName } from './attributes/presets.js';
import { LookSettings, readLook } from './attributes/read-look.js';
import { isModest, readChoice, readList, readNumber, readOptional, readVector } from './attributes/read-values.js';
import { FORCE_FIELD_LIMIT, PARTICLE_DEAD, PARTICLE_FLYING, PARTICLE_STUCK } from './particle-layout.js';

const NUMBER_NAMES = /* @__PURE__ */ Object.keys(RANGES) as NumberName[];

const SWITCH_NAMES = [
    'autoPlay',
    'loop',
    'preWarm',
    'randomizeAnimIndex',
    'animLoop',
    'alignToMotion',
    'depthWrite',
    'lighting',
    'useFog',
    'useTonemap'
] as const;

const SHAPES = /* @__PURE__ */ Object.values(EmitterShape);

const HIT_PHASES = { bounce: PARTICLE_FLYING, stick: PARTICLE_STUCK, kill: PARTICLE_DEAD };
const HIT_RESPONSES = /* @__PURE__ */ Object.keys(HIT_PHASES) as (keyof typeof HIT_PHASES)[];

/** The attributes of a GpuParticleEmitter, as users set them. */
export interface EmitterAttributes extends Readonly<EmissionAttributes> {
    readonly preset: PresetName;
    readonly numParticles: number;
}

/** The attributes, each made safe. */
export type EmitterSettings = PlainSettings & OtherSettings;

type PlainSettings = Record<NumberName, number> & Record<(typeof SWITCH_NAMES)[number], boolean>;

class OtherSettings extends LookSettings {
    emitterShape = SHAPES[0];
    readonly emitterExtents = new Float32Array(3);
    emitterMesh: Entity | null = null;

    readonly gravity = new Float32Array(3);
    readonly wind = new Float32Array(3);
    forceFields: readonly ForceField[] = [];

    hitPhase = PARTICLE_FLYING;
    ignore: readonly (Entity | null)[] = [];
}

function isEntityOrBlank(value: unknown): boolean {
    return !value || value instanceof GraphNode;
}

function isForceField(field: ForceField): boolean {
    const { entity, pull = 0, swirl = 0, radius = 0 } = field ?? { pull: NaN };
    return isEntityOrBlank(entity) && isModest(pull) && isModest(swirl) && isModest(radius) && radius >= 0;
}

function readEmission(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    settings.emitterShape = readChoice('emitterShape', attributes.emitterShape, SHAPES, reporter);
    readVector(settings.emitterExtents, 'emitterExtents', attributes.emitterExtents, reporter);
    settings.emitterMesh = readOptional('emitterMesh', attributes.emitterMesh, isEntityOrBlank, 'an entity', reporter);
}

function readForces(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    readVector(settings.gravity, 'gravity', attributes.gravity, reporter);
    readVector(settings.wind, 'wind', attributes.wind, reporter);
    const kind = '{ entity, pull, swirl, radius } with finite numbers';
    settings.forceFields = readList('forceFields', attributes.forceFields, isForceField, kind, reporter);
    if (settings.forceFields.length > FORCE_FIELD_LIMIT) {
        settings.forceFields = settings.forceFields.slice(0, FORCE_FIELD_LIMIT);
        reporter.warn(`forceFields has more than ${FORCE_FIELD_LIMIT} entries, and the rest do nothing. Remove some.`);
    }
}

function readCollisions(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    settings.hitPhase = HIT_PHASES[readChoice('onHit', attributes.onHit, HIT_RESPONSES, reporter)];
    settings.ignore = readList('ignore', attributes.ignore, isEntityOrBlank, 'entities', reporter);
}

export function createSettings(): EmitterSettings {
    const numbers = NUMBER_NAMES.map((name) => [name, RANGES[name][2]]);
    const switches = SWITCH_NAMES.map((name) => [name, false]);
    return { ...(Object.fromEntries([...numbers, ...switches]) as PlainSettings), ...new OtherSettings() };
}

/** Call every frame: scripts get no event when an attribute is set, and vectors are edited in place. */
export function readSettings(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    for (const name of NUMBER_NAMES) {
        settings[name] = readNumber(name, attributes[name], reporter);
    }
    for (const name of SWITCH_NAMES) {
        settings[name] = Boolean(attributes[name]);
    }
    readChoice('preset', attributes.preset, PRESET_NAMES, reporter);
    readEmission(settings, attributes, reporter);
    readForces(settings, attributes, reporter);
    readCollisions(settings, attributes, reporter);
    readLook(settings, attributes, reporter);
}
