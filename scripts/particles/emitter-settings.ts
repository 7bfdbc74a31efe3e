import type { Entity, Vec3 } from 'playcanvas';

import {
    HUGE,
    atMost,
    checkPresent,
    isEntityOrBlank,
    isText,
    isWithin,
    readChoice,
    readEntities,
    readEntity,
    readList,
    readNumber,
    readVector
} from '../gpu/read-values.js';
import type { Reporter } from '../gpu/reporter.js';

import { EmitterShape } from './attributes/emission-attributes.js';
import type { EmissionAttributes } from './attributes/emission-attributes.js';
import type { ForceField } from './attributes/force-attributes.js';
import { RANGES } from './attributes/number-ranges.js';
import type { NumberName } from './attributes/number-ranges.js';
import { PRESET_NAMES } from './attributes/presets.js';
import type { PresetName } from './attributes/presets.js';
import { LookSettings, readLook } from './attributes/read-look.js';
import { ContactSettings, readContacts } from './contacts/contact-settings.js';
import { FORCE_FIELD_LIMIT } from './particle-layout.js';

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

/** The attributes of a GpuParticleEmitter, as users set them. */
export interface EmitterAttributes extends Readonly<EmissionAttributes> {
    readonly preset: PresetName;
    readonly keepDefaults: readonly string[];
    readonly numParticles: number;
}

/** The attributes, each made safe. */
export type EmitterSettings = PlainSettings & OtherSettings & ContactSettings;

type PlainSettings = Record<NumberName, number> & Record<(typeof SWITCH_NAMES)[number], boolean>;

class OtherSettings extends LookSettings {
    emitterShape = SHAPES[0];
    readonly emitterExtents = new Float32Array(3);
    emitterMesh: Entity | null = null;

    readonly gravity = new Float32Array(3);
    readonly wind = new Float32Array(3);
    forceFields: readonly ForceField[] = [];

    coverage: readonly (Entity | null)[] = [];
}

function isForceField(field: ForceField): boolean {
    const { entity, pull = 0, swirl = 0, radius = 0 } = field instanceof Object ? field : { pull: NaN };
    return (
        isEntityOrBlank(entity) &&
        isWithin(pull, -HUGE, HUGE) &&
        isWithin(swirl, -HUGE, HUGE) &&
        isWithin(radius, 0, HUGE)
    );
}

function copyVector(out: Float32Array, name: string, value: Vec3, reporter: Reporter): void {
    const { x, y, z } = readVector(name, value, -HUGE, HUGE, reporter);
    out[0] = x;
    out[1] = y;
    out[2] = z;
}

function readEmission(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    settings.emitterShape = readChoice('emitterShape', attributes.emitterShape, SHAPES, reporter);
    copyVector(settings.emitterExtents, 'emitterExtents', attributes.emitterExtents, reporter);
    settings.emitterMesh = readEntity('emitterMesh', attributes.emitterMesh, reporter);
}

function readForces(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    copyVector(settings.gravity, 'gravity', attributes.gravity, reporter);
    copyVector(settings.wind, 'wind', attributes.wind, reporter);
    const kind = '{ entity, pull, swirl, radius } with finite numbers';
    const fields = readList('forceFields', attributes.forceFields, isForceField, kind, reporter);
    settings.forceFields = checkPresent(
        'forceFields',
        atMost('forceFields', fields, FORCE_FIELD_LIMIT, reporter),
        reporter
    );
}

export function createSettings(): EmitterSettings {
    const numbers = NUMBER_NAMES.map((name) => [name, RANGES[name][2]]);
    const switches = SWITCH_NAMES.map((name) => [name, false]);
    return {
        ...(Object.fromEntries([...numbers, ...switches]) as PlainSettings),
        ...new OtherSettings(),
        ...new ContactSettings()
    };
}

/** Call every frame: scripts get no event when an attribute is set, and vectors are edited in place. */
export function readSettings(settings: EmitterSettings, attributes: EmitterAttributes, reporter: Reporter): void {
    for (const name of NUMBER_NAMES) {
        settings[name] = readNumber(name, attributes[name], RANGES[name], reporter);
    }
    for (const name of SWITCH_NAMES) {
        settings[name] = Boolean(attributes[name]);
    }
    readChoice('preset', attributes.preset, PRESET_NAMES, reporter);
    readList('keepDefaults', attributes.keepDefaults, isText, "attributes' names", reporter);
    readEmission(settings, attributes, reporter);
    readForces(settings, attributes, reporter);
    readContacts(settings, attributes, reporter);
    readLook(settings, attributes, reporter);
    settings.coverage = readEntities('coverage', attributes.coverage, reporter);
}
