import {
    BooleanInput,
    ColorPicker,
    NumericInput,
    SelectInput,
    SliderInput,
    TextInput,
    VectorInput
} from '@playcanvas/pcui';
import type { Element } from '@playcanvas/pcui';
import { Color, Vec2, Vec3, Vec4 } from 'playcanvas';
import type { AppBase } from 'playcanvas';

import type { Attribute } from './attribute-schema.js';
import { referenceField } from './reference-field.js';
import { curveField, numbersField, stringsField, summaryField } from './text-fields.js';

/** The classes of the values that the Editor saves as arrays. */
const CLASSES: Record<string, (new (components: number[]) => unknown) | undefined> = {
    vec2: Vec2,
    vec3: Vec3,
    vec4: Vec4,
    rgb: Color,
    rgba: Color
};

/** A PCUI input for one type of attribute. */
export interface Field {
    input: Element & { value: unknown };
    /** A script's value as the input takes it. */
    show(value: unknown): unknown;
    /** What the input holds now, as the type that the script keeps; undefined if that is not a value. */
    read(old: unknown): unknown;
}

/** The field for an attribute that is not a group. */
export function createField(attribute: Attribute, app: AppBase): Field {
    const { type, min, max, step, precision } = attribute;
    if (type === 'entity' || type === 'asset') {
        return referenceField(attribute, app);
    }
    if (attribute.array) {
        return type === 'number' ? numbersField() : type === 'string' ? stringsField() : summaryField();
    }
    if (attribute.enum) {
        return plainField(createDropdown(attribute.enum));
    }
    switch (type) {
        case 'boolean':
            return plainField(new BooleanInput({ type: 'toggle' }));
        case 'string':
            return plainField(new TextInput({ placeholder: attribute.placeholder }));
        case 'number':
            return plainField(createNumberInput(attribute));
        case 'vec2':
        case 'vec3':
        case 'vec4':
            return plainField(
                new VectorInput({ dimensions: Number(type[3]) as 2 | 3 | 4, min, max, step, precision }),
                type
            );
        case 'rgb':
        case 'rgba':
            return plainField(new ColorPicker({ channels: type.length }), type);
        case 'curve':
            return curveField(attribute.color?.length ?? 1);
        default:
            return summaryField();
    }
}

/** A script's value as PCUI and the Editor take it: vectors and colours become arrays. */
export function toPlainValue(value: unknown): unknown {
    const hasComponents =
        value instanceof Vec2 || value instanceof Vec3 || value instanceof Vec4 || value instanceof Color;
    return hasComponents ? value.toArray() : value;
}

/** The default of a number, text, vector or colour, as the type that a script keeps. */
export function defaultValue({ type, default: saved }: Attribute): unknown {
    return fromPlainValue(saved ?? null, type);
}

/** `numParticles` becomes `Num Particles`, as in the Editor. */
export function toTitle(name: string): string {
    return name.replace(/([a-z\d])([A-Z])/g, '$1 $2').replace(/^./, (first) => first.toUpperCase());
}

function fromPlainValue(value: unknown, type: string): unknown {
    const Class = CLASSES[type];
    return Class && Array.isArray(value) ? new Class(value) : value;
}

function plainField(input: Field['input'], type = ''): Field {
    return { input, show: toPlainValue, read: () => fromPlainValue(input.value, type) };
}

function createDropdown(entries: NonNullable<Attribute['enum']>): SelectInput {
    const options = entries.flatMap((entry) => Object.entries(entry)).map(([key, v]) => ({ t: toTitle(key), v }));
    return new SelectInput({ options, type: typeof options[0]?.v as 'boolean' | 'number' | 'string' });
}

function createNumberInput({ min, max, step, precision = 7, placeholder }: Attribute): NumericInput | SliderInput {
    if (min === undefined || max === undefined) {
        return new NumericInput({ min, max, step: step ?? 1, precision, placeholder });
    }
    return new SliderInput({ min, max, step: step ?? (max - min) / 100, precision, placeholder });
}
