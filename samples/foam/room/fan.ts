import { Vec3 } from 'playcanvas';
import type { Entity, GraphicsDevice } from 'playcanvas';

import { ModelBuilder } from '../../common/model-builder.js';
import { box, post, sphere, surface } from '../../common/shapes.js';

import { BLADE, BRASS, IRON } from './finishes.js';

const TURNS_PER_MINUTE = 600;
const BLADES = 3;

/** Where the rotor's axis leaves the stand. It points along +Z. */
export const FAN_HUB = /* @__PURE__ */ new Vec3(0, 1.05, 0.13);

export function fanStand(builder: ModelBuilder): void {
    builder.add(post(0.035, 0.19, 0.16), IRON);
    builder.add(post(FAN_HUB.y, 0.018), BRASS);
    builder.add(box(0.12, 0.12, 0.2, 0.055), IRON, [0, FAN_HUB.y, 0]);
}

/** Twisted blades with no thickness, about the Z axis. */
export function createFanRotor(device: GraphicsDevice): Entity {
    const rows = Array.from({ length: 11 }, (_, row) => {
        const radius = 0.03 + 0.027 * row;
        const halfChord = 0.015 + 0.085 * Math.sqrt(Math.sin((Math.PI * row) / 10) * (0.3 + row / 14));
        const pitch = 0.8 - 0.035 * row;
        return [-1, 0, 1].map(
            (side) => new Vec3(side * halfChord * Math.cos(pitch), radius, side * halfChord * Math.sin(pitch))
        );
    });
    const builder = new ModelBuilder();
    builder.add(sphere(0.045), BRASS);
    for (let blade = 0; blade < BLADES; blade++) {
        builder.add(surface(rows, false), BLADE, [0, 0, 0], [0, 0, (360 * blade) / BLADES]);
    }
    return builder.build('Fan', device);
}

export function spinFan(rotor: Entity, seconds: number): void {
    rotor.setLocalEulerAngles(0, 0, (6 * TURNS_PER_MINUTE * seconds) % 360);
}
