import { GraphNode } from 'playcanvas';
import type { Vec3 } from 'playcanvas';

import type { Reporter } from '../../gpu/reporter.js';

import { HUGE, RANGES } from './number-ranges.js';
import type { NumberName } from './number-ranges.js';

// Each gives a value that is safe to use, and warns once if that is not the value that was set.

const NONE: readonly never[] = [];

export function isModest(value: unknown): boolean {
    return typeof value === 'number' && Math.abs(value) <= HUGE;
}

export function isEntityOrBlank(value: unknown): boolean {
    return !value || value instanceof GraphNode;
}

export function atMost<T>(name: string, list: readonly T[], limit: number, reporter: Reporter): readonly T[] {
    if (list.length <= limit) {
        return list;
    }
    reporter.warn(`${name} has more than ${limit} entries, and the rest do nothing. Remove some.`);
    return list.slice(0, limit);
}

export function readNumber(name: NumberName, value: number, reporter: Reporter): number {
    const [least, greatest, standIn] = RANGES[name];
    const isNumber = typeof value === 'number' && !Number.isNaN(value);
    const used = isNumber ? Math.min(Math.max(value, least), greatest) : standIn;
    if (!isNumber || value < least || (value > greatest && greatest < HUGE)) {
        const range = greatest < HUGE ? ` from ${least} to ${greatest}` : least > -HUGE ? `, ${least} or more` : '';
        reporter.warn(`${name} is ${value}, so ${used} is used. Set it to a number${range}.`, name);
    }
    return used;
}

export function readVector(out: Float32Array, name: string, value: Vec3, reporter: Reporter): void {
    if (isModest(value?.x) && isModest(value.y) && isModest(value.z)) {
        out[0] = value.x;
        out[1] = value.y;
        out[2] = value.z;
    } else {
        out.fill(0);
        reporter.warn(`${name} is ${value}, so none is used. Set it to a Vec3 of finite numbers.`, name);
    }
}

/** @param choices - The entries of a dropdown. The first stands in for anything else. */
export function readChoice<T>(name: string, value: T, choices: readonly T[], reporter: Reporter): T {
    if (choices.includes(value)) {
        return value;
    }
    const quoted = choices.map((choice) => JSON.stringify(choice));
    reporter.warn(`${name} is "${value}", so ${quoted[0]} is used. Set it to one of ${quoted.join(', ')}.`, name);
    return choices[0];
}

/** @param kind - What the items should be, in the plural. */
export function readList<T>(
    name: string,
    value: readonly T[],
    isSound: (item: T) => boolean,
    kind: string,
    reporter: Reporter
): readonly T[] {
    if (Array.isArray(value) && value.every(isSound)) {
        return value;
    }
    if (value) {
        reporter.warn(`${name} is not an array of ${kind}, so it is not used. Set it to one, or to [].`);
    }
    return NONE;
}

/** For an attribute that may be left blank. @param kind - What it should be, with its article. */
export function readOptional<T>(
    name: string,
    value: T | null | undefined,
    isSound: (value: T) => boolean,
    kind: string,
    reporter: Reporter
): T | null {
    if (value && !isSound(value)) {
        reporter.warn(`${name} is not ${kind}, so it is not used. Set it to one, or to null.`);
        return null;
    }
    return value || null;
}
