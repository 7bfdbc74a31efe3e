import { Vec3 } from 'playcanvas';

import type { ModelBuilder } from '../../common/model-builder.js';
import { box, sphere, surface, tube } from '../../common/shapes.js';

import { BRASS, CURTAIN, FLOORBOARDS, SKY, TRIM, WALL } from './finishes.js';
import { jitter, pick } from './jitter.js';

const SIDE = 7.2;
const HEIGHT = 3.5;
const THICKNESS = 0.14;
const BOARD = { width: 0.18, length: 1.5 };

/** A floor and two walls that meet at the origin. The other sides are open, to let the camera and the light in. */
export function shell(builder: ModelBuilder): void {
    floor(builder);
    builder.add(box(SIDE + THICKNESS, HEIGHT + THICKNESS, THICKNESS), WALL, [
        (SIDE - THICKNESS) / 2,
        (HEIGHT - THICKNESS) / 2,
        -THICKNESS / 2
    ]);
    builder.add(box(THICKNESS, HEIGHT + THICKNESS, SIDE), WALL, [-THICKNESS / 2, (HEIGHT - THICKNESS) / 2, SIDE / 2]);
    builder.add(box(SIDE, 0.13, 0.025), TRIM, [SIDE / 2, 0.065, 0.0125]);
    builder.add(box(0.025, 0.13, SIDE), TRIM, [0.0125, 0.065, SIDE / 2]);
}

/** A curtained window, for a wall that faces +Z. */
export function curtainedWindow(builder: ModelBuilder): void {
    builder.add(box(1.3, 1.4, 0.01), SKY, [0, 1.65, 0.005]);
    for (const x of [-0.65, 0, 0.65]) {
        builder.add(box(x === 0 ? 0.04 : 0.07, 1.4, 0.06), TRIM, [x, 1.65, 0.03]);
    }
    for (const y of [1.42, 1.88, 2.35]) {
        builder.add(box(1.37, 0.035, 0.05), TRIM, [0, y, 0.025]);
    }
    builder.add(box(1.5, 0.05, 0.14, 0.01), TRIM, [0, 0.94, 0.07]);
    builder.add(
        tube(0.013, [
            [-1.1, 2.5, 0.19],
            [1.1, 2.5, 0.19]
        ]),
        BRASS
    );
    for (const side of [-1, 1]) {
        builder.add(sphere(0.03), BRASS, [side * 1.1, 2.5, 0.19]);
        builder.place(curtain, [side * 0.82, 0, 0.19]);
    }
}

function floor(builder: ModelBuilder): void {
    for (let row = 0; row < Math.round(SIDE / BOARD.width); row++) {
        for (let x = -jitter(row) * BOARD.length; x < SIDE; x += BOARD.length) {
            const start = Math.max(x, 0);
            const end = Math.min(x + BOARD.length, SIDE);
            const finish = pick(FLOORBOARDS, row * SIDE + x);
            builder.add(box(end - start, THICKNESS, BOARD.width), finish, [
                (start + end) / 2,
                -THICKNESS / 2,
                (row + 0.5) * BOARD.width
            ]);
        }
    }
}

/** A pleated sheet with no thickness at all. */
function curtain(builder: ModelBuilder): void {
    const pleats = (y: number, width: number, depth: number): Vec3[] =>
        Array.from({ length: 41 }, (_, i) => new Vec3((i / 40 - 0.5) * width, y, depth * Math.sin((i * Math.PI) / 4)));
    builder.add(surface([pleats(0.08, 0.5, 0.045), pleats(1.4, 0.45, 0.04), pleats(2.5, 0.44, 0.025)], false), CURTAIN);
}
