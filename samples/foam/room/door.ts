import type { Entity, GraphicsDevice } from 'playcanvas';

import { ModelBuilder } from '../../common/model-builder.js';
import { box, sphere } from '../../common/shapes.js';

import { BRASS, DOORWAY, MUSTARD, TRIM } from './finishes.js';

const WIDTH = 0.86;
const HEIGHT = 2.05;
const THICKNESS = 0.04;

/** In degrees, and in seconds for one opening and closing. */
const SWING = 85;
const PERIOD = 6;

/** The frame of a door that is hinged at the origin, for a wall that faces +Z. */
export function doorFrame(builder: ModelBuilder): void {
    builder.add(box(WIDTH, HEIGHT, 0.06), DOORWAY, [-WIDTH / 2, HEIGHT / 2, 0]);
    builder.add(box(WIDTH + 0.18, 0.09, 0.09), TRIM, [-WIDTH / 2, HEIGHT + 0.045, 0]);
    for (const x of [0.045, -WIDTH - 0.045]) {
        builder.add(box(0.09, HEIGHT, 0.09), TRIM, [x, HEIGHT / 2, 0]);
    }
}

/** Its leaf, which reaches the floor so that it sweeps what lies there. */
export function createDoor(device: GraphicsDevice): Entity {
    const builder = new ModelBuilder();
    builder.add(box(WIDTH, HEIGHT + 0.02, THICKNESS), MUSTARD, [-WIDTH / 2, HEIGHT / 2 - 0.01, 0]);
    for (const side of [-1, 1]) {
        builder.add(sphere(0.032), BRASS, [0.08 - WIDTH, 1, side * 0.05]);
        builder.add(box(0.56, 0.85, 0.02, 0.009), MUSTARD, [-WIDTH / 2, 1.47, (side * THICKNESS) / 2]);
        builder.add(box(0.56, 0.62, 0.02, 0.009), MUSTARD, [-WIDTH / 2, 0.52, (side * THICKNESS) / 2]);
    }
    return builder.build('Door', device);
}

export function swingDoor(door: Entity, seconds: number): void {
    door.setLocalEulerAngles(0, (SWING * (1 - Math.cos((2 * Math.PI * seconds) / PERIOD))) / 2, 0);
}
