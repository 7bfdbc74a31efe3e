import type { AppBase, Entity, Vec3 } from 'playcanvas';

import type { DockingPlan } from './docking-result.js';

const RANGES = {
    millimetresPerUnit: [1e-9, 1e12],
    resolution: [64, 1024],
    reach: [0, 1e15],
    tolerance: [0, 1e12],
    minSeatedShare: [0, 1],
    maxReaming: [0, 1e12],
    entryDepth: [0, 1e12],
    minWallClearance: [0, 1e12],
    keepOutMargin: [0, 1e12],
    rampRange: [1e-6, 1e12]
};

/** @enum {string} */
export const DockingMetric = { Auto: 'auto', Insertion: 'insertion', Closest: 'closest' } as const;

/** @enum {string} */
export const PegAxis = { Entity: 'entity', Shape: 'shape' } as const;

/** @enum {string} */
export const BodySide = { Right: 'right', Left: 'left' } as const;

/** @enum {string} */
export const MapPalette = { Classic: 'classic', Signed: 'signed' } as const;

const CHOICES = { metric: DockingMetric, pegAxis: PegAxis, side: BodySide, palette: MapPalette };

const LENGTH_LISTS = ['pegEntryDepths', 'pegTipBreaches'] as const;

/** The attributes that are plain values, and that a result depends on. */
export type DockingValues = Record<keyof typeof RANGES, number> &
    Record<keyof typeof CHOICES, string> &
    Record<(typeof LENGTH_LISTS)[number], number[]> & { fillCavities: boolean };

export const SCALAR_NAMES = /* @__PURE__ */ Object.keys({
    ...RANGES,
    ...CHOICES,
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

export const isLength = (value: unknown): value is number =>
    typeof value === 'number' && value >= 0 && value < Infinity;

/** Why an attribute cannot have a value, with the cure; null if it can. */
export function valueProblem(name: string, value: unknown): string | null {
    const range = RANGES[name as keyof typeof RANGES] as number[] | undefined;
    const choices: unknown[] | false = name in CHOICES && Object.values(CHOICES[name as keyof typeof CHOICES]);
    const cures = [
        range && !(isLength(value) && value >= range[0] && value <= range[1]) && `a number from ${range.join(' to ')}`,
        choices && !choices.includes(value) && `one of: ${choices.join(', ')}`,
        LENGTH_LISTS.some((list) => list === name) &&
            !(Array.isArray(value) && value.every(isLength)) &&
            'a list of lengths that are not negative'
    ];
    const cure = cures.find(Boolean);
    return cure ? `${name} is ${String(value)}. Set it to ${cure}.` : null;
}

/** A copy that later edits leave alone. A resolution out of range is brought into it. */
export function copyValues(settings: DockingValues): DockingValues {
    const names = [...SCALAR_NAMES, ...LENGTH_LISTS];
    const values = structuredClone(Object.fromEntries(names.map((name) => [name, settings[name]]))) as DockingValues;
    const [least, most] = RANGES.resolution;
    return { ...values, resolution: Math.min(Math.max(Math.round(values.resolution), least), most) };
}
