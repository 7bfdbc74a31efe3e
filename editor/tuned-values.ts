import { Curve, CurveSet } from 'playcanvas';
import type { Script } from 'playcanvas';

import type { Attribute, ScriptAttributes } from './inspector/attribute-schema.js';
import { toPlainValue } from './inspector/field.js';

const FORMAT = 'gridwork-values';
const VERSION = 1;

/** Attribute values of one script, in the form in which the Editor saves them. */
export interface TunedValues {
    format: typeof FORMAT;
    version: number;
    script: string;
    attributes: Record<string, unknown>;
}

/** The attributes of a script that differ from their defaults, as JSON. References stay as they are in the Editor. */
export function writeTunedValues(script: Script, scriptName: string, attributes: ScriptAttributes): string {
    const values = script as unknown as Record<string, unknown>;
    const changed = Object.entries(attributes)
        .filter(([, attribute]) => isTunable(attribute))
        .map(([name, attribute]) => [name, toSavedValue(values[name], attribute)] as const)
        .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(savedDefault(attributes[name])));
    const tuned: TunedValues = {
        format: FORMAT,
        version: VERSION,
        script: scriptName,
        attributes: Object.fromEntries(changed)
    };
    // Lists of numbers stay on one line.
    return JSON.stringify(tuned, null, 2).replace(/\[[-+\d.e,\s]+\]/g, (list) => list.replace(/\n */g, ''));
}

/** Reads what `writeTunedValues` wrote. */
export function readTunedValues(text: string): TunedValues {
    let tuned: TunedValues | undefined;
    try {
        tuned = JSON.parse(text.trim()) as TunedValues;
    } catch {
        // Refused below, with the cure.
    }
    if (tuned?.format !== FORMAT || typeof tuned.attributes !== 'object') {
        throw new Error('These are not tuned values. Press Copy Values in the live panel first.');
    }
    if (tuned.version !== VERSION) {
        throw new Error(`These values are of version ${tuned.version}, not ${VERSION}. Update the extension.`);
    }
    return tuned;
}

/** Whether an attribute is copied. A reference is not, since what it refers to may exist only while the app runs. */
export function isTunable({ type }: Attribute): boolean {
    return type !== 'entity' && type !== 'asset';
}

/** The defaults of a script as the Editor saves them in a scene. */
export function savedDefaults(attributes: ScriptAttributes): Record<string, unknown> {
    return Object.fromEntries(Object.entries(attributes).map(([name, attribute]) => [name, savedDefault(attribute)]));
}

function savedDefault(attribute: Attribute): unknown {
    const { array, schema, type, default: value } = attribute;
    if (array) {
        return value ?? [];
    }
    if (schema) {
        return Object.fromEntries(schema.map((member) => [member.name, savedDefault(member)]));
    }
    return type === 'curve' && Array.isArray(value) ? { type: new Curve().type, keys: value } : (value ?? null);
}

function toSavedValue(value: unknown, attribute: Attribute): unknown {
    if (attribute.array) {
        return ((value ?? []) as unknown[]).map((item) => toSavedValue(item, { ...attribute, array: false }));
    }
    if (value === undefined || value === null) {
        return savedDefault(attribute);
    }
    if (attribute.schema) {
        const group = value as Record<string, unknown>;
        return Object.fromEntries(attribute.schema.map((item) => [item.name, toSavedValue(group[item.name], item)]));
    }
    if (value instanceof CurveSet) {
        return { type: value.type, keys: value.curves.map(({ keys }) => keys.flat()) };
    }
    if (value instanceof Curve) {
        return { type: value.type, keys: value.keys.flat() };
    }
    if (!isTunable(attribute)) {
        // In a group, which is replaced whole.
        const { guid, id } = value as { guid?: string; id?: number };
        return guid ?? id;
    }
    const plain = toPlainValue(value);
    return attribute.type === 'rgb' && Array.isArray(plain) ? plain.slice(0, 3) : plain;
}
