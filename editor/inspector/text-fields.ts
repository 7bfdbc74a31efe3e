import { Label, TextInput } from '@playcanvas/pcui';
import { Curve, CurveSet } from 'playcanvas';

import type { Field } from './field.js';

const SHOWN_DIGITS = 6;

/** A value that has no control, such as a list of vectors. */
export function summaryField(): Field {
    return {
        input: new Label({ class: 'gridwork-summary' }),
        show: (value) => [value].flat().join(', ') || 'None',
        read: () => undefined
    };
}

/** A list of names, typed with commas between them. */
export function stringsField(): Field {
    const input = new TextInput({ placeholder: 'name, …' });
    return {
        input,
        show: (value) => [value].flat().join(', '),
        read: () => input.value.split(',').flatMap((name) => name.trim() || [])
    };
}

/** A list of numbers, typed with spaces between them. */
export function numbersField(): Field {
    const input = checkedInput((text) => parseNumbers(text) !== null);
    return {
        input,
        show: (value) => formatNumbers((value ?? []) as number[]),
        read: () => parseNumbers(input.value) ?? undefined
    };
}

/** Keys as `time value, time value`, with a semicolon between the curves of a set. No text is no curve. */
export function curveField(channels: number): Field {
    const input = checkedInput((text) => !text.trim() || parseCurves(text) !== null);
    input.placeholder = 'time value, …';
    const format = ({ keys }: Curve): string => keys.map(formatNumbers).join(', ');
    return {
        input,
        show(value) {
            const curves = value instanceof CurveSet ? value.curves : [value];
            return curves.map((curve) => (curve instanceof Curve ? format(curve) : '')).join('; ');
        },
        read(old) {
            if (!input.value.trim()) {
                return null;
            }
            const keys = parseCurves(input.value);
            if (keys?.length !== (old instanceof CurveSet ? old.length : channels)) {
                input.error = true;
                return undefined;
            }
            const curve = keys.length > 1 ? new CurveSet(keys) : new Curve(keys[0]);
            curve.type = (old as Curve | undefined)?.type ?? curve.type;
            return curve;
        }
    };
}

function checkedInput(onValidate: (text: string) => boolean): TextInput {
    return new TextInput({ onValidate });
}

function formatNumbers(numbers: number[]): string {
    return numbers.map((number) => Number(Number(number).toPrecision(SHOWN_DIGITS))).join(' ');
}

function parseNumbers(text: string): number[] | null {
    const numbers = text.match(/\S+/g)?.map(Number) ?? [];
    return numbers.every(Number.isFinite) ? numbers : null;
}

function parseCurves(text: string): number[][] | null {
    const curves = text.split(';').map((curve) => curve.split(',').map(parseNumbers));
    return curves.flat().every((key) => key?.length === 2) ? curves.map((keys) => keys.flat() as number[]) : null;
}
