// Parts and targets for the docking tests, in millimetres. Closed shapes face outwards.

import { placed } from './reference.js';
import { quad, sheet } from './shapes.js';

export const triples = (values) => Array.from({ length: values.length / 3 }, (_, i) => values.slice(3 * i, 3 * i + 3));
export const faces = (triangles) => triples(triples(triangles));
export const moved = (triangles, by) => triangles.map((value, i) => value + by[i % 3]);
export const flipped = (triangles) => faces(triangles).flatMap((face) => face.reverse().flat());

export function box(min, max) {
    const corner = (bits) => [0, 1, 2].map((axis) => ((bits >> axis) & 1 ? max : min)[axis]);
    const sides = ['0462', '1375', '0154', '2673', '0231', '4576'];
    return sides.flatMap((side) => quad(...[...side].map((bits) => corner(bits))));
}

/** A profile of [radius, y] turned about Y. It faces outwards if it runs from the top down the outside. */
export function lathe(profile, around = 48) {
    const all = sheet(around, profile.length - 1, (u, v) => {
        const [radius, y] = profile[Math.round(v * (profile.length - 1))];
        return [radius * Math.cos(2 * Math.PI * (u % 1)), y, radius * Math.sin(2 * Math.PI * (u % 1))];
    });
    const hasArea = ([a, b, c]) =>
        [a, b, c].every((p, i, face) => p.some((value, k) => value !== face[(i + 1) % 3][k]));
    return faces(all).filter(hasArea).flat(2);
}

/** Points on a circle about (0, y), from one angle to another, in degrees from the top. */
export function arc(radius, y, from, to, steps) {
    return Array.from({ length: steps + 1 }, (_, i) => {
        const angle = from + ((to - from) * i) / steps;
        const radians = (angle * Math.PI) / 180;
        return [angle % 180 === 0 ? 0 : radius * Math.sin(radians), y + radius * Math.cos(radians)];
    });
}

export const sphere = (radius, y = 0, steps = 32) => lathe(arc(radius, y, 0, 180, steps), 2 * steps);

// prettier-ignore
export const cylinder = (radius, top, bottom, around) => lathe([[0, top], [radius, top], [radius, bottom], [0, bottom]], around);

/** A block whose top is at y = 0, and a plate whose seat is. */
export const BLOCK = box([-30, -30, -30], [30, 0, 30]);
export const PLATE = box([-10, 0, -10], [10, 3, 10]);

/** Radius 2, from within the plate to 10 below its seat. */
export const PEG = cylinder(2, 1, -10);

/** A target and a part with an analyzer, in a scene whose unit is the millimetre. Pegs are `[shape, options]`. */
export function rig(stage, { target = BLOCK, part = PLATE, pegs = [], position, angles, parent, ...properties } = {}) {
    const bone = stage.solid(target, { name: 'Bone', parent });
    const options = { name: 'Implant', position, angles, parent };
    const implant = part ? stage.solid(part, options) : stage.entity(options);
    const analyzer = stage.script(implant, stage.gridwork.DockingAnalyzer, {
        target: bone,
        millimetresPerUnit: 1,
        pegs: pegs.map(([shape, place], i) => stage.solid(shape, { name: `Peg ${i}`, parent: implant, ...place })),
        ...properties
    });
    return { bone, implant, analyzer };
}

/** A result as plain data, with names for entities and arrays for points. */
export function plain(result) {
    const named = ({ entity, breachPoint, ...rest }) => ({ ...rest, name: entity.name, point: breachPoint?.toArray() });
    return { ...result, pegs: result.pegs.map(named), keepOut: result.keepOut.map(named) };
}

/** Builds a rig, measures it, and takes it away again. */
export async function measure(stage, options) {
    const { bone, implant, analyzer } = rig(stage, options);
    const result = plain(await analyzer.analyze());
    [bone, implant].forEach((entity) => entity.destroy());
    return result;
}

/** Runs frames until a condition holds. */
export async function stepUntil(stage, isDone) {
    while (!isDone()) {
        stage.step();
        await new Promise((resolve) => setTimeout(resolve, 5));
    }
}

/** The world point of a plate's seat, at y = 0 of its entity, that a place in the map shows. */
export const seatPoint = (implant, { width }, across, down) =>
    placed([(across - 0.5) * width, 0, (down - 0.5) * width], implant);

/** These need three.js, which the other tests do not load. */
export const loadTrials = () => import('./docking-trials.js');
