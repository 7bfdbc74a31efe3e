import { Vec3 } from 'playcanvas';

import type { ModelBuilder } from '../../common/model-builder.js';
import { box, curve, lathe, post, sphere, surface, tube } from '../../common/shapes.js';

import { BRASS, CLAY, GLAZE, IRON, LEAF, LINEN, MUSTARD, NAVY, RUST, SAGE, WALNUT, WINE } from './finishes.js';
import { jitter } from './jitter.js';

// Each piece stands on the origin and faces +Z. Lengths are in metres.

export function vase(builder: ModelBuilder): void {
    builder.add(
        lathe([
            [0, 0],
            [0.045, 0],
            [0.075, 0.05],
            [0.085, 0.11],
            [0.065, 0.18],
            [0.028, 0.23],
            [0.026, 0.27],
            [0.04, 0.3],
            [0.02, 0.28],
            [0, 0.2]
        ]),
        GLAZE
    );
}

export function fruitBowl(builder: ModelBuilder): void {
    builder.add(
        lathe([
            [0, 0],
            [0.07, 0],
            [0.14, 0.04],
            [0.18, 0.1],
            [0.17, 0.1],
            [0.13, 0.045],
            [0.06, 0.012],
            [0, 0.01]
        ]),
        GLAZE
    );
    builder.add(sphere(0.045), MUSTARD, [0.06, 0.075, 0.02]);
    builder.add(sphere(0.045), WINE, [-0.04, 0.075, 0.05]);
    builder.add(sphere(0.045), SAGE, [-0.02, 0.075, -0.055]);
}

export function mug(builder: ModelBuilder): void {
    builder.add(
        lathe([
            [0, 0],
            [0.038, 0],
            [0.044, 0.02],
            [0.044, 0.1],
            [0.038, 0.1],
            [0.036, 0.012],
            [0, 0.01]
        ]),
        MUSTARD
    );
    builder.add(
        tube(0.006, [
            [0.042, 0.08, 0],
            [0.09, 0.09, 0],
            [0.09, 0.02, 0],
            [0.042, 0.025, 0]
        ]),
        MUSTARD
    );
}

export function globe(builder: ModelBuilder): void {
    builder.add(post(0.06, 0.06, 0.008), BRASS);
    builder.add(sphere(0.1), GLAZE, [0, 0.17, 0]);
    builder.add(
        tube(0.005, [
            [0, 0.055, 0],
            [0.16, 0.055, 0],
            [0.16, 0.285, 0],
            [0, 0.285, 0]
        ]),
        BRASS
    );
}

export function bookPile(builder: ModelBuilder): void {
    [WINE, LINEN, NAVY].forEach((finish, i) => {
        builder.add(box(0.27 - i * 0.02, 0.03, 0.2 - i * 0.01), finish, [0, 0.015 + i * 0.03, 0], [0, i * 11, 0]);
    });
}

/** A potted plant whose leaves have no thickness. */
export function plant(builder: ModelBuilder): void {
    builder.add(
        lathe([
            [0, 0],
            [0.14, 0],
            [0.14, 0],
            [0.2, 0.36],
            [0.2, 0.36],
            [0.18, 0.36],
            [0.18, 0.36],
            [0.17, 0.3]
        ]),
        CLAY
    );
    builder.add(post(0.02, 0.172), WALNUT, [0, 0.3, 0]);
    const leafCount = 22;
    const goldenAngle = 137.5;
    for (let i = 0; i < leafCount; i++) {
        const height = 0.35 + (0.85 * i) / leafCount;
        const reach = 0.58 - (0.3 * i) / leafCount + 0.08 * jitter(i);
        const rows = curve(
            [
                [0, 0, 0],
                [0, height * 1.2, reach * 0.2],
                [0, height, reach]
            ],
            12
        ).map((rib, step) => {
            const halfWidth = 0.004 + 0.07 * Math.sin(Math.PI * (step / 12) ** 2);
            const edge = (side: number): Vec3 => new Vec3(side * halfWidth, halfWidth * 0.4, 0).add(rib);
            return [edge(-1), rib, edge(1)];
        });
        builder.add(surface(rows, false), LEAF, [0, 0.31, 0], [0, i * goldenAngle, 0]);
    }
}

/** Two framed prints, centred on the origin. */
export function pictures(builder: ModelBuilder): void {
    for (const [x, disc, band] of [
        [-0.42, RUST, NAVY],
        [0.42, MUSTARD, SAGE]
    ] as const) {
        builder.add(box(0.68, 0.84, 0.035), IRON, [x, 0, 0.018]);
        builder.add(box(0.63, 0.79, 0.04), LINEN, [x, 0, 0.02]);
        builder.add(post(0.043, 0.17), disc, [x * 1.1, 0.08, 0], [90, 0, 0]);
        builder.add(box(0.48, 0.26, 0.046), band, [x, -0.17, 0.023]);
    }
}
