import { Vec3, math } from 'playcanvas';
import type { Entity, Geometry, GraphicsDevice } from 'playcanvas';

import { ModelBuilder } from '../common/model-builder.js';
import type { Finish } from '../common/model-builder.js';
import { box, lathe, post, surface, tube } from '../common/shapes.js';
import type { Triple } from '../common/shapes.js';

const PRIMER: Finish = { color: '#9b9c98', gloss: 0.25, twoSided: true };
const GLASS: Finish = { color: '#1c2b33', gloss: 0.95, twoSided: true };
const RUBBER: Finish = { color: '#1d1e21', gloss: 0.45 };
const STEEL: Finish = { color: '#b9bec4', gloss: 0.8 };
const STAND: Finish = { color: '#d9a520', gloss: 0.5 };
const WALL: Finish = { color: '#c9ced2', gloss: 0.35 };
const FILTER: Finish = { color: '#dfe2d6', gloss: 0.05 };
const FLOOR: Finish = { color: '#565b60', gloss: 0.4 };
const LAMP: Finish = { color: '#000000', glow: '#f4f8ff' };

/** In metres: the door's edges, and the height at which its window starts. */
export const DOOR = { left: -0.58, right: 0.58, bottom: 0.62, waist: 1.26, top: 1.7 };

const FRAME = 0.07;
const BACK_WALL = -0.7;

/** How far the door stands out at a height: it swells to a crease, and its window leans in. */
export function doorDepth(y: number): number {
    const swell = 0.07 - 0.28 * (y - 1.02) ** 2;
    return swell + 0.012 * Math.exp(-(((y - 1.1) / 0.03) ** 2)) - 0.008 * Math.exp(-(((y - 0.76) / 0.05) ** 2));
}

/** The door's front edge, which slants back along the windscreen. */
function frontEdge(y: number): number {
    return DOOR.left + 1.05 * Math.max(y - DOOR.waist, 0) + 2.5 * Math.max(DOOR.bottom + 0.14 - y, 0) ** 2;
}

/** A part of the door's skin, between two heights and two edges. */
function skin(bottom: number, top: number, left: (y: number) => number, right: (y: number) => number): Geometry {
    const steps = Math.ceil((top - bottom) / 0.015);
    const rows = Array.from({ length: steps + 1 }, (_, row) => {
        const y = math.lerp(bottom, top, row / steps);
        return Array.from({ length: 13 }, (_, column) => {
            const x = math.lerp(left(y), right(y), column / 12);
            return new Vec3(x, y, doorDepth(y) - 0.06 * x * x);
        });
    });
    return surface(rows, false);
}

function build(name: string, device: GraphicsDevice, add: (builder: ModelBuilder) => void): Entity {
    const builder = new ModelBuilder();
    add(builder);
    return builder.build(name, device);
}

function addRoom(builder: ModelBuilder): void {
    builder.add(box(9, 0.1, 5), FLOOR, [0, -0.05, 1.7]);
    builder.add(box(9, 3.4, 0.1), WALL, [0, 1.7, BACK_WALL - 0.08]);
    for (const side of [-1, 1]) {
        builder.add(box(0.3, 1.7, 0.04), STEEL, [side * 1.62, 1.35, BACK_WALL - 0.02]);
        builder.add(box(0.22, 1.62, 0.04), LAMP, [side * 1.62, 1.35, BACK_WALL - 0.01]);
        builder.add(
            tube(0.02, [
                [side * 0.4, 0.03, -0.35],
                [side * 0.4, 0.03, 0.35]
            ]),
            STAND
        );
        builder.add(post(1.2, 0.02), STAND, [side * 0.4, 0.03, -0.08]);
    }
    builder.add(
        tube(0.02, [
            [-0.4, 0.4, -0.08],
            [0.4, 0.4, -0.08]
        ]),
        STAND
    );
    for (const x of [-1.2, -0.4, 0.4, 1.2]) {
        builder.add(box(0.035, 2.1, 0.05), STEEL, [x, 1.25, BACK_WALL]);
    }
    for (const y of [0.2, 0.9, 1.6, 2.3]) {
        builder.add(box(2.435, 0.035, 0.046), STEEL, [0, y, BACK_WALL]);
    }
}

/** A car door on a stand, before the filters of a booth. No mesh has UVs. */
export function createBooth(device: GraphicsDevice): Record<'booth' | 'door' | 'glass' | 'filters', Entity> {
    const { right, bottom, waist, top } = DOOR;
    const [windowFront, windowBack] = [(y: number) => frontEdge(y) + 1.5 * FRAME, () => right - FRAME];
    const door = build('Door', device, (builder) => {
        builder.add(
            skin(bottom, waist, frontEdge, () => right),
            PRIMER
        );
        builder.add(skin(waist, top - FRAME, frontEdge, windowFront), PRIMER);
        builder.add(
            skin(waist, top - FRAME, windowBack, () => right),
            PRIMER
        );
        builder.add(
            skin(top - FRAME, top, frontEdge, () => right),
            PRIMER
        );
    });
    const glass = build('Glass', device, (builder) =>
        builder.add(skin(waist, top - FRAME, windowFront, windowBack), GLASS)
    );
    const filters = build('Filters', device, (builder) =>
        builder.add(box(2.4, 2.1, 0.02), FILTER, [0, 1.25, BACK_WALL])
    );
    const booth = build('Booth', device, (builder) => {
        addRoom(builder);
        builder.add(box(0.17, 0.028, 0.03, 0.012), RUBBER, [0.38, 1.16, doorDepth(1.16) + 0.004]);
    });
    [door, glass, filters].forEach((part) => booth.addChild(part));
    return { booth, door, glass, filters };
}

/** A gravity-fed spray gun, whose tip is at the origin and points along -Z. */
export function createGun(device: GraphicsDevice): Entity {
    const forward: Triple = [-90, 0, 0];
    return build('Gun body', device, (builder) => {
        builder.add(post(0.025, 0.019, 0.013), STAND, [0, 0, 0.025], forward);
        builder.add(post(0.11, 0.014), STEEL, [0, 0, 0.135], forward);
        builder.add(box(0.022, 0.12, 0.032, 0.009), STEEL, [0, -0.06, 0.125], [-15, 0, 0]);
        builder.add(box(0.012, 0.07, 0.006, 0.002), RUBBER, [0, -0.045, 0.075], [8, 0, 0]);
        const cup = lathe([
            [0.007, 0],
            [0.007, 0.03],
            [0.034, 0.055],
            [0.038, 0.125],
            [0.038, 0.125],
            [0, 0.13]
        ]);
        builder.add(cup, FILTER, [0, 0, 0.05], [22, 0, 0]);
        builder.add(
            tube(0.007, [
                [0, -0.11, 0.14],
                [0, -0.4, 0.22],
                [0.2, -0.9, 0.5],
                [0.5, -1.9, 0.7]
            ]),
            RUBBER
        );
    });
}
