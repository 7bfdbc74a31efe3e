import { Asset, Color, GraphNode, Texture } from 'playcanvas';
import type { Entity } from 'playcanvas';

import type { Reporter } from '../gpu/reporter.js';

import { EmitterShape } from './attributes/emission-attributes.js';
import type { EmissionAttributes } from './attributes/emission-attributes.js';
import type { ForceField } from './attributes/force-attributes.js';
import { RANGES } from './attributes/number-ranges.js';
import type { NumberName } from './attributes/number-ranges.js';
import { isModest, readChoice, readList, readNumber, readOptional, readVector } from './attributes/read-values.js';
import { FORCE_FIELD_LIMIT, PARTICLE_DEAD, PARTICLE_FLYING, PARTICLE_STUCK } from './particle-layout.js';

const NUMBER_NAMES = /* @__PURE__ */ Object.keys(RANGES) as NumberName[];

const SHAPES = /* @__PURE__ */ Object.values(EmitterShape);

const HIT_PHASES = { bounce: PARTICLE_FLYING, stick: PARTICLE_STUCK, kill: PARTICLE_DEAD };
const HIT_RESPONSES = /* @__PURE__ */ Object.keys(HIT_PHASES) as (keyof typeof HIT_PHASES)[];

/** The attributes of a GpuParticleEmitter, as users set them. */
export interface EmitterAttributes extends Readonly<EmissionAttributes> {
    readonly numParticles: number;
}

/** The attributes, each made safe. */
export type EmitterSettings = Record<NumberName, number> & OtherSettings;

class OtherSettings {
    emitterShape = SHAPES[0];
    readonly emitterExtents = new Float32Array(3);
    emitterMesh: Entity | null = null;
    autoPlay = true;
    loop = true;
    preWarm = false;

    readonly gravity = new Float32Array(3);
    readonly wind = new Float32Array(3);
    forceFields: readonly ForceField[] = [];

    hitPhase = PARTICLE_FLYING;
    ignore: readonly (Entity | null)[] = [];

    color = Color.WHITE;
    colorMap: Asset | Texture | null = null;
}

function isEntityOrBlank(value: unknown): boolean {
    return !value || value instanceof GraphNode;
}

function isForceField(field: ForceField): boolean {
    const { entity, pull = 0, swirl = 0, radius = 0 } = field ?? { pull: NaN };
    return isEntityOrBlank(entity) && isModest(pull) && isModest(swirl) && isModest(radius) && radius >= 0;
}

function isTexture(value: unknown): boolean {
    return value instanceof Texture || (value instanceof Asset && value.type === 'texture');
}

function readEmission(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    settings.emitterShape = readChoice('emitterShape', attributes.emitterShape, SHAPES, reporter);
    readVector(settings.emitterExtents, 'emitterExtents', attributes.emitterExtents, reporter);
    settings.emitterMesh = readOptional('emitterMesh', attributes.emitterMesh, isEntityOrBlank, 'an entity', reporter);
    settings.autoPlay = Boolean(attributes.autoPlay);
    settings.loop = Boolean(attributes.loop);
    settings.preWarm = Boolean(attributes.preWarm);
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

function readLook(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    const { color } = attributes;
    settings.color = Number.isFinite(color?.r + color?.g + color?.b + color?.a) ? color : Color.WHITE;
    if (settings.color !== color) {
        reporter.warn(`color is ${color}, so white is used. Set it to a Color.`, 'color');
    }
    settings.colorMap = readOptional(
        'colorMap',
        attributes.colorMap,
        isTexture,
        'a texture Asset or a Texture',
        reporter
    );
}

export function createSettings(): EmitterSettings {
    const numbers = Object.fromEntries(NUMBER_NAMES.map((name) => [name, RANGES[name][2]]));
    return { ...(numbers as Record<NumberName, number>), ...new OtherSettings() };
}

/** Call every frame: scripts get no event when an attribute is set, and vectors are edited in place. */
export function readSettings(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    for (const name of NUMBER_NAMES) {
        settings[name] = readNumber(name, attributes[name], reporter);
    }
    readEmission(settings, attributes, reporter);
    readForces(settings, attributes, reporter);
    readCollisions(settings, attributes, reporter);
    readLook(settings, attributes, reporter);
}
