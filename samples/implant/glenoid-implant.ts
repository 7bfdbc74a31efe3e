import { Vec3 } from 'playcanvas';
import type { Entity, Geometry, GraphicsDevice } from 'playcanvas';

import { ModelBuilder } from '../common/model-builder.js';
import { lathe, surface } from '../common/shapes.js';

import { SOCKET_RADIUS } from './scapula.js';

// In millimetres. It goes in along -Y, with the middle of its back at the origin. -Z is superior and X anterior.

const HALF_WIDTH = 10.5;
const HALF_HEIGHT = 14.5;
const THICKNESS = 3.6;
const SIDES = 64;
const RINGS = 12;

const POLYETHYLENE = { color: '#a9bfd2', gloss: 0.7 };
const TITANIUM = { color: '#9aa3ad', gloss: 0.6 };

const PEGS = [
    { name: 'Central peg', x: 0, z: 0, radius: 2.4, depth: 14 },
    { name: 'Superior peg', x: 0, z: -9, radius: 1.7, depth: 7 },
    { name: 'Anterior peg', x: 5.2, z: 7.5, radius: 1.7, depth: 7 },
    { name: 'Posterior peg', x: -5.2, z: 7.5, radius: 1.7, depth: 7 }
];

/** The height of the back, which is part of a sphere, over its middle. */
function backHeight(x: number, z: number): number {
    return SOCKET_RADIUS - Math.sqrt(SOCKET_RADIUS ** 2 - x * x - z * z);
}

/** A pear-shaped loop, at a share of the full outline and a height over the back. */
function loop(share: number, lift: number): Vec3[] {
    return Array.from({ length: SIDES }, (_, i) => {
        const angle = (2 * Math.PI * i) / SIDES;
        const z = share * HALF_HEIGHT * Math.cos(angle);
        const x = share * HALF_WIDTH * Math.sin(angle) * (1 + 0.13 * share * Math.cos(angle));
        return new Vec3(x, backHeight(x, z) + lift, z);
    });
}

function bearing(): Geometry {
    const shares = Array.from({ length: RINGS + 1 }, (_, i) => i / RINGS);
    return surface([
        ...shares.map((share) => loop(share, 0)),
        loop(1, 0),
        loop(1, THICKNESS - 0.8),
        loop(0.985, THICKNESS - 0.25),
        ...shares.toReversed().map((share) => loop(0.95 * share, THICKNESS))
    ]);
}

/** With grooves for cement and a rounded tip. It starts a little inside the bearing. */
function peg(radius: number, depth: number): Geometry {
    const outline: [number, number][] = [
        [0, -depth],
        [0.55 * radius, 0.2 - depth],
        [0.9 * radius, 0.7 - depth]
    ];
    for (let y = 1.4 - depth; y < -2.5; y += 2.2) {
        outline.push([radius, y], [radius, y + 1], [0.75 * radius, y + 1.3], [0.75 * radius, y + 1.9]);
    }
    return lathe([...outline, [radius, -1], [radius, 1], [radius, 1], [0, 1]]);
}

export function createGlenoidImplant(device: GraphicsDevice): { body: Entity; pegs: Entity[] } {
    const build = (name: string, shape: Geometry, finish: typeof TITANIUM): Entity => {
        const builder = new ModelBuilder();
        builder.add(shape, finish);
        return builder.build(name, device);
    };
    const pegs = PEGS.map(({ name, x, z, radius, depth }) => {
        const entity = build(name, peg(radius, depth), TITANIUM);
        entity.setLocalPosition(x, backHeight(x, z), z);
        return entity;
    });
    return { body: build('Bearing', bearing(), POLYETHYLENE), pegs };
}
