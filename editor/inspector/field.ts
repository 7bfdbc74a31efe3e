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

import type { Attribute } from './attribute-schema.js';
import { curveField, numbersField, summaryField } from './text-fields.js';

/** A PCUI input for one type of attribute. */
export interface Field {
    input: Element & { value: unknown };
    /** A script's value as the input takes it. */
    show(value: unknown): unknown;
    /** What the input holds now, as the type that the script keeps; undefined if that is not a value. */
    read(old: unknown): unknown;
}

/** The field for an attribute that is not a group. */
export function createField(attribute: Attribute): Field {
    if (attribute.array) {
        return attribute.type === 'number' ? numbersField() : summaryField();
    }
    if (attribute.enum) {
        return plainField(createDropdown(attribute.enum));
    }
    switch (attribute.type) {
        case 'boolean':
            return plainField(new BooleanInput({ type: 'toggle' }));
        case 'string':
            return plainField(new TextInput({ placeholder: attribute.placeholder }));
        case 'number':
            return plainField(createNumberInput(attribute));
        case 'vec2':
            return vectorField(attribute, Vec2, 2);
        case 'vec3':
            return vectorField(attribute, Vec3, 3);
        case 'vec4':
            return vectorField(attribute, Vec4, 4);
        case 'rgb':
            return colorField(3);
        case 'rgba':
            return colorField(4);
        case 'curve':
            return curveField();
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

/** `numParticles` becomes `Num Particles`, as in the Editor. */
export function toTitle(name: string): string {
    return name.replace(/([a-z\d])([A-Z])/g, '$1 $2').replace(/^./, (first) => first.toUpperCase());
}

function plainField(input: Field['input']): Field {
    return { input, show: toPlainValue, read: () => input.value };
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

function vectorField(
    attribute: Attribute,
    Vector: new (components: number[]) => unknown,
    dimensions: 2 | 3 | 4
): Field {
    const { min, max, step, precision } = attribute;
    const input = new VectorInput({ dimensions, min, max, step, precision });
    return { input, show: toPlainValue, read: () => new Vector(input.value) };
}

function colorField(channels: number): Field {
    const input = new ColorPicker({ channels });
    return { input, show: toPlainValue, read: () => new Color(input.value) };
}
