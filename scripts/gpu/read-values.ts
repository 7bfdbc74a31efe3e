import { Color, GraphNode, Vec3 } from 'playcanvas';
import type { AppBase } from 'playcanvas';

// How every component checks its attributes. Each reader gives a value that is safe to use, and objects if that is not
// the value that was set. None allocates for a sound value, since they run every frame.

/** Hears of a bad value. A Reporter warns and carries on; a Veto keeps the reason to stop. */
export interface Objector {
    /** The parts read: "`name` `fault`, so `remedy`. `cure`." */
    object(name: string, fault: string, remedy: string, cure: string): void;
}

/** For values that nothing may stand in for, such as those that a verdict rests on. */
export class Veto implements Objector {
    /** The first objection, and the attribute that it is to. */
    problem: string | null = null;
    name = '';

    object(name: string, fault: string, _remedy: string, cure: string): void {
        this.name = this.problem ? this.name : name;
        this.problem ??= `${name} ${fault}. ${cure}.`;
    }
}

/** The least and the greatest value of a number, and what stands in for one that is not a number. */
export type Range = readonly [least: number, greatest: number, standIn: number];

/** The square of a product of two such values still fits a float32. */
export const HUGE = 1e9;

const NONE: readonly never[] = [];

function show(value: unknown): string {
    return typeof value === 'string' ? `"${value}"` : String(value);
}

export function isWithin(value: unknown, least: number, greatest: number): value is number {
    return typeof value === 'number' && value >= least && value <= greatest;
}

export function isText(value: unknown): boolean {
    return typeof value === 'string';
}

export function isEntityOrBlank(value: unknown): boolean {
    return (value ?? null) === null || value instanceof GraphNode;
}

function isInScene({ root }: GraphNode): boolean {
    return (root as { _app?: AppBase })._app?.root === root;
}

/** Whether an entity should take effect. The engine leaves one enabled when it is destroyed or taken out of the scene. */
export function isActive<T extends GraphNode>(node: T | null | undefined): node is T {
    return node instanceof GraphNode && node.enabled && isInScene(node);
}

export function readNumber(name: string, value: unknown, range: Range, objector: Objector): number {
    if (isWithin(value, range[0], range[1])) {
        return value;
    }
    const [least, greatest, standIn] = range;
    const used = isWithin(value, -Infinity, Infinity) ? Math.min(Math.max(value, least), greatest) : standIn;
    objector.object(name, `is ${show(value)}`, `${used} is used`, `Set it to a number from ${least} to ${greatest}`);
    return used;
}

/** Zero stands in for a vector with a coordinate out of range. */
export function readVector(name: string, value: Vec3, least: number, greatest: number, objector: Objector): Vec3 {
    const { x, y, z } = value ?? NONE;
    if (isWithin(x, least, greatest) && isWithin(y, least, greatest) && isWithin(z, least, greatest)) {
        return value;
    }
    objector.object(name, `is ${show(value)}`, 'zero is used', `Set it to a Vec3 from ${least} to ${greatest}`);
    return Vec3.ZERO;
}

/** White stands in for a colour with a channel out of range. */
export function readColor(name: string, value: Color, greatest: number, objector: Objector): Color {
    const { r, g, b, a = 1 } = value ?? NONE;
    if (isWithin(r, 0, greatest) && isWithin(g, 0, greatest) && isWithin(b, 0, greatest) && isWithin(a, 0, greatest)) {
        return value;
    }
    const fault = `is ${value instanceof Color ? `(${value.toArray().join(', ')})` : show(value)}`;
    objector.object(name, fault, 'white is used', `Set it to a Color from 0 to ${greatest}`);
    return Color.WHITE;
}

/** @param choices - The entries of a dropdown. The first stands in for anything else. */
export function readChoice<T>(name: string, value: unknown, choices: readonly T[], objector: Objector): T {
    if (choices.includes(value as T)) {
        return value as T;
    }
    const cure = `Set it to one of ${choices.map(show).join(', ')}`;
    objector.object(name, `is ${show(value)}`, `${show(choices[0])} is used`, cure);
    return choices[0];
}

/** For an attribute that may be left blank. @param kind - What it should be, with its article. */
export function readOptional<T>(
    name: string,
    value: T | null | undefined,
    isSound: (value: T) => boolean,
    kind: string,
    objector: Objector
): T | null {
    if (value !== null && value !== undefined && !isSound(value)) {
        objector.object(name, `is not ${kind}`, 'it is not used', 'Set it to one, or to null');
        return null;
    }
    return value ?? null;
}

/** A list that is left blank is empty. @param kind - What the items should be, in the plural. */
export function readList<T>(
    name: string,
    value: readonly T[] | null | undefined,
    isSound: (item: T) => boolean,
    kind: string,
    objector: Objector
): readonly T[] {
    const list = value ?? NONE;
    if (Array.isArray(list) && list.every(isSound)) {
        return list;
    }
    objector.object(name, `is not an array of ${kind}`, 'it is not used', 'Set it to one, or to []');
    return NONE;
}

export function atMost<T>(name: string, list: readonly T[], limit: number, objector: Objector): readonly T[] {
    if (list.length <= limit) {
        return list;
    }
    objector.object(name, `has more than ${limit} entries`, 'the rest do nothing', 'Remove some');
    return list.slice(0, limit);
}

function isPresent(name: string, node: GraphNode | null | undefined, objector: Objector): boolean {
    const gone = node && !isInScene(node);
    if (gone) {
        const fault = `has "${node.name}", which is destroyed or not in the scene`;
        objector.object(name, fault, 'that is not used', 'Remove it, or name another entity');
    }
    return !gone;
}

export function readEntity<T extends GraphNode>(name: string, value: T | null, objector: Objector): T | null {
    const entity = readOptional(name, value, isEntityOrBlank, 'an entity', objector);
    return isPresent(name, entity, objector) ? entity : null;
}

/** Objects to the entities of a list that have gone. They keep their places, and `isActive` tells them. */
export function checkPresent<T extends GraphNode | { readonly entity?: GraphNode | null } | null>(
    name: string,
    list: readonly T[],
    objector: Objector
): readonly T[] {
    for (const item of list) {
        isPresent(name, item instanceof GraphNode ? item : item?.entity, objector);
    }
    return list;
}

export function readEntities<T extends GraphNode | null>(
    name: string,
    value: readonly T[],
    objector: Objector
): readonly T[] {
    return checkPresent(name, readList(name, value, isEntityOrBlank, 'entities', objector), objector);
}
