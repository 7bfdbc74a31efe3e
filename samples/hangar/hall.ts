import { Color, Entity, PlaneGeometry, SHADOW_PCF3_32F, Vec2, Vec3 } from 'playcanvas';
import type { Geometry, GraphicsDevice } from 'playcanvas';

import { ellipsoid, noise, smoothMax } from '../common/distance-fields.js';
import type { Field } from '../common/distance-fields.js';
import { createSolid } from '../common/isosurface.js';
import { ModelBuilder } from '../common/model-builder.js';
import { effectsWanted } from '../common/options.js';
import { box, post } from '../common/shapes.js';

// In metres, from the middle of the floor.

export const HALL_SIZE = new Vec3(10, 5, 10);
export const ROCK_TOP = 1.05;

const CONCRETE = { color: '#a8a6a2', gloss: 0.3 };
const WHITE = { color: '#e2e2de' };
const RED = { color: '#d8432a' };
const TEAL = { color: '#1f9e9a' };
const STEEL = { color: '#59616b', gloss: 0.4 };
const CRATE = { color: '#c79a55' };
const HAZARD = { color: '#f0c020' };

const sheet = (width: number, depth: number): Geometry =>
    new PlaneGeometry({ halfExtents: new Vec2(width / 2, depth / 2), widthSegments: 1, lengthSegments: 1 });

function addCrates(builder: ModelBuilder): void {
    builder.add(box(1.2, 0.9, 1.2, 0.03), CRATE, [0, 0.45, 0]);
    builder.add(box(0.8, 0.7, 0.8, 0.03), CRATE, [0.1, 1.25, 0], [0, 25, 0]);
    builder.add(post(0.9, 0.3), STEEL, [1.15, 0, 0.2]);
}

/** Its walls face inwards and have no backs, so the camera sees in from any side. */
export function createHall(device: GraphicsDevice): Entity {
    const { x: width, y: height, z: depth } = HALL_SIZE;
    const builder = new ModelBuilder();
    builder.add(sheet(width, depth), CONCRETE);
    builder.add(sheet(width, depth), WHITE, [0, height, 0], [180, 0, 0]);
    [WHITE, RED, WHITE, TEAL].forEach((paint, side) => {
        builder.place(
            (wall) => {
                wall.add(sheet(width, height), paint, [0, height / 2, -depth / 2], [90, 0, 0]);
                wall.add(box(5, 0.004, 0.12), HAZARD, [0, 0.002, -2.5]);
            },
            [0, 0, 0],
            90 * side
        );
    });
    for (const x of [-3.3, 0, 3.3]) {
        builder.add(box(0.3, height, 0.3), STEEL, [x, height / 2, 0.15 - depth / 2]);
    }
    builder.place(addCrates, [-3.9, 0, -3.4], 10);
    builder.place(addCrates, [3.8, 0, -2.6], -100);
    return builder.build('Hall', device);
}

const mound = ellipsoid([0, 0, 0], [2.2, 1.9, 2.1]);

const rock: Field = (x, y, z) => {
    const lumpy = mound(x, y, z) + 0.18 * noise(1.1 * x, 1.1 * y, 1.1 * z);
    const cut = smoothMax(smoothMax(lumpy, y - ROCK_TOP, 0.2), -0.1 - y, 0.05);
    return cut + 0.06 * noise(1.5 * x + 7, 1.5 * y, 1.5 * z) + 0.02 * noise(5 * x, 5 * y, 5 * z);
};

/** A stand-in for the asteroid. */
export function createRock(device: GraphicsDevice): Entity {
    const colorAt = ({ x, y, z }: Vec3): Color =>
        new Color(1, 0.97, 0.93).mulScalar(0.55 + 0.08 * noise(3 * x, 3 * y, 3 * z));
    return createSolid('Rock', device, {
        field: rock,
        min: [-2.8, -0.5, -2.8],
        max: [2.8, 1.6, 2.8],
        cellSize: 0.08,
        gloss: 0.1,
        colorAt
    });
}

/** The hall's one lamp. Whatever it does not shine on is lit by bounced light alone. */
export function createLamp(): Entity {
    const lamp = new Entity('Lamp');
    lamp.setPosition(1.6, HALL_SIZE.y - 0.3, 2.2);
    lamp.setEulerAngles(22, 35, 0);
    lamp.addComponent('light', {
        type: 'spot',
        color: new Color(1, 0.96, 0.9),
        intensity: 1.3,
        range: 30,
        innerConeAngle: 40,
        outerConeAngle: 56,
        castShadows: effectsWanted,
        shadowType: SHADOW_PCF3_32F,
        shadowBias: 0.1,
        normalOffsetBias: 0.03
    });
    return lamp;
}
