import { Refusal } from './refusal.js';

/** @enum {string} */
export const MeshUnits = {
    Micrometres: 'um',
    Millimetres: 'mm',
    Centimetres: 'cm',
    Inches: 'in',
    Metres: 'm',
    Kilometres: 'km'
} as const;

/** @enum {string} */
export const PatientSpace = {
    LPS: 'LPS',
    RAS: 'RAS'
} as const;

export type MeshUnits = (typeof MeshUnits)[keyof typeof MeshUnits];
export type PatientSpace = (typeof PatientSpace)[keyof typeof PatientSpace];

/** LPS and RAS differ by half a turn about Z. With the defaults, only a file that says `SPACE=RAS` is turned. */
export interface SpaceOptions {
    /** The space to put the mesh in; `'LPS'` by default. */
    space?: PatientSpace;
    /** The space of a file whose header names none; `'LPS'` by default. */
    fileSpace?: PatientSpace;
}

export interface UnitOptions {
    /** The unit of the file's coordinates; `'mm'` by default. */
    units?: MeshUnits;
    /** How many millimetres one unit of the scene is; 1000 by default, as in DockingAnalyzer. */
    millimetresPerUnit?: number;
}

const MILLIMETRES: Record<MeshUnits, number> = { um: 0.001, mm: 1, cm: 10, in: 25.4, m: 1000, km: 1_000_000 };

/** Scene units for each unit of the file. */
export function scaleOf({ units = 'mm', millimetresPerUnit = 1000 }: UnitOptions): number {
    checkChoice('units', units, MeshUnits);
    if (!(millimetresPerUnit > 0 && millimetresPerUnit < Infinity)) {
        throw new Refusal(`millimetresPerUnit is ${millimetresPerUnit}. Set it to a positive number.`);
    }
    return MILLIMETRES[units] / millimetresPerUnit;
}

/** Whether a file that starts with this text must be turned. */
export function needsHalfTurn(header: string, { space = 'LPS', fileSpace = 'LPS' }: SpaceOptions): boolean {
    checkChoice('space', space, PatientSpace);
    checkChoice('fileSpace', fileSpace, PatientSpace);
    return (/SPACE=(LPS|RAS)/.exec(header)?.[1] ?? fileSpace) !== space;
}

function checkChoice(name: string, value: string, choices: Record<string, string>): void {
    if (!Object.values(choices).includes(value)) {
        throw new Refusal(`${name} is "${value}". Set it to one of: ${Object.values(choices).join(', ')}.`);
    }
}
