import type { AppBase, Entity, Vec3 } from 'playcanvas';

import {
    HUGE,
    Veto,
    checkPresent,
    isEntityOrBlank,
    isWithin,
    readChoice,
    readEntity,
    readList,
    readNumber,
    readVector
} from '../gpu/read-values.js';
import type { Objector } from '../gpu/read-values.js';

import type { DockingPlan } from './docking-result.js';

const RANGES = {
    millimetresPerUnit: [1e-9, 1e12, 0],
    reach: [0, 1e15, 0],
    tolerance: [0, 1e12, 0],
    minSeatedShare: [0, 1, 0],
    maxReaming: [0, 1e12, 0],
    entryDepth: [0, 1e12, 0],
    minWallClearance: [0, 1e12, 0],
    keepOutMargin: [0, 1e12, 0],
    rampRange: [1e-6, 1e12, 0]
} as const;

const RESOLUTIONS = [64, 1024, 128] as const;

/** These change what is drawn, and no result. */
const SECTION_RANGE = [-HUGE, HUGE, 0] as const;

/** @enum {string} */
export const DockingMetric = { Auto: 'auto', Insertion: 'insertion', Closest: 'closest' } as const;

/** @enum {string} */
export const PegAxis = { Entity: 'entity', Shape: 'shape' } as const;

/** @enum {string} */
export const BodySide = { Right: 'right', Left: 'left' } as const;

/** @enum {string} */
export const MapPalette = { Classic: 'classic', Signed: 'signed' } as const;

const CHOICES = {
    metric: /* @__PURE__ */ Object.values(DockingMetric),
    pegAxis: /* @__PURE__ */ Object.values(PegAxis),
    side: /* @__PURE__ */ Object.values(BodySide),
    palette: /* @__PURE__ */ Object.values(MapPalette)
};

const ENTITIES = ['target', 'seat', 'referenceFrame'] as const;
const ENTITY_LISTS = ['pegs', 'pegMarkers', 'keepOut'] as const;
const LENGTH_LISTS = ['pegEntryDepths', 'pegTipBreaches'] as const;

/** The attributes that are plain values, and that a result depends on. */
export type DockingValues = Record<keyof typeof RANGES | 'resolution', number> &
    Record<keyof typeof CHOICES, string> &
    Record<(typeof LENGTH_LISTS)[number], number[]> & { fillCavities: boolean };

export const SCALAR_NAMES = /* @__PURE__ */ Object.keys({
    ...RANGES,
    ...CHOICES,
    resolution: 0,
    fillCavities: 0
}) as (keyof DockingValues)[];

/** What the runtime reads of a DockingAnalyzer. */
export interface DockingSettings extends DockingValues {
    readonly app: AppBase;
    readonly entity: Entity;
    readonly target: Entity | null;
    readonly seat: Entity | null;
    readonly pegs: Entity[];
    readonly pegMarkers: Entity[];
    readonly keepOut: Entity[];
    readonly referenceFrame: Entity | null;
    readonly insertionAxis: Vec3;
    readonly plan: DockingPlan | null;
    readonly live: boolean;
    readonly showMap: boolean;
    readonly showPegs: boolean;
    readonly showSection: boolean;
    readonly sectionAngle: number;
    readonly sectionOffset: number;
}

export const isLength = (value: unknown): value is number => isWithin(value, 0, 1e12);

/** Objects unless an attribute that is a number, a choice or a list of lengths can have a value. */
export function checkValue(name: string, value: unknown, objector: Objector): void {
    if (name in RANGES) {
        readNumber(name, value, RANGES[name as keyof typeof RANGES], objector);
    } else if (name in CHOICES) {
        readChoice(name, value, CHOICES[name as keyof typeof CHOICES], objector);
    } else if (LENGTH_LISTS.includes(name as (typeof LENGTH_LISTS)[number])) {
        readList(name, (value ?? false) as number[], isLength, 'lengths that are not negative', objector);
    }
}

/**
 * Objects to every attribute that cannot be measured with, since a verdict on a stand-in would mislead. What can be
 * skipped or repaired without changing the meaning of a result gets a warning.
 */
export function checkSettings(settings: DockingSettings, veto: Objector, reporter: Objector): void {
    for (const name of SCALAR_NAMES) {
        checkValue(name, settings[name], veto);
    }
    for (const name of LENGTH_LISTS) {
        checkValue(name, settings[name], veto);
    }
    for (const name of ENTITIES) {
        readEntity(name, settings[name], veto);
    }
    for (const name of ENTITY_LISTS) {
        checkPresent(name, readList(name, settings[name] ?? false, isEntityOrBlank, 'entities', veto), reporter);
    }
    const { x, y, z } = readVector('insertionAxis', settings.insertionAxis, -HUGE, HUGE, veto);
    if (x * x + y * y + z * z === 0) {
        veto.object('insertionAxis', 'has no direction', '', 'Set it to a vector such as (0, -1, 0)');
    }
    readNumber('sectionAngle', settings.sectionAngle, SECTION_RANGE, veto);
    readNumber('sectionOffset', settings.sectionOffset, SECTION_RANGE, veto);
    readNumber('resolution', settings.resolution, RESOLUTIONS, reporter);
}

/** A copy that later edits leave alone. A resolution out of range is brought into it. */
export function copyValues(settings: DockingValues): DockingValues {
    const names = [...SCALAR_NAMES, ...LENGTH_LISTS];
    const values = structuredClone(Object.fromEntries(names.map((name) => [name, settings[name]]))) as DockingValues;
    return { ...values, resolution: Math.round(readNumber('', values.resolution, RESOLUTIONS, new Veto())) };
}
