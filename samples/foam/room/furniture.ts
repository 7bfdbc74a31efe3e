import type { ModelBuilder } from '../../common/model-builder.js';
import { box, lathe, post, tube } from '../../common/shapes.js';

import { BRASS, IRON, LAMPSHADE, LINEN, MUSTARD, NAVY, OAK, RUST, SAGE, WALNUT } from './finishes.js';

// Each piece stands on the origin and faces +Z. Lengths are in metres.

export const TABLE_HEIGHT = 0.76;
export const COFFEE_TABLE_HEIGHT = 0.42;
export const BULB_HEIGHT = 1.55;

const CORNERS = [
    [-1, -1],
    [-1, 1],
    [1, -1],
    [1, 1]
];

export function sofa(builder: ModelBuilder): void {
    builder.add(box(2.1, 0.18, 0.88, 0.04), RUST, [0, 0.23, 0]);
    builder.add(box(2.1, 0.62, 0.16, 0.06), RUST, [0, 0.5, -0.38]);
    for (const x of [-0.63, 0, 0.63]) {
        builder.add(box(0.63, 0.17, 0.72, 0.06), RUST, [x, 0.39, 0.12]);
        builder.add(box(0.62, 0.46, 0.2, 0.09), RUST, [x, 0.68, -0.24], [-12, 0, 0]);
    }
    for (const x of [-1.04, 1.04]) {
        builder.add(box(0.2, 0.5, 0.92, 0.08), RUST, [x, 0.39, 0]);
    }
    for (const [x, z] of CORNERS) {
        builder.add(post(0.15, 0.018, 0.03), WALNUT, [x, 0, z * 0.36]);
    }
    builder.add(box(0.42, 0.4, 0.13, 0.065), MUSTARD, [-0.7, 0.66, -0.02], [-24, 22, 0]);
    builder.add(box(0.4, 0.38, 0.13, 0.065), NAVY, [0.72, 0.65, -0.02], [-24, -20, 0]);
}

export function diningTable(builder: ModelBuilder): void {
    builder.add(box(1.5, 0.04, 0.88, 0.015), OAK, [0, TABLE_HEIGHT - 0.02, 0]);
    builder.add(box(1.28, 0.08, 0.66), OAK, [0, TABLE_HEIGHT - 0.08, 0]);
    for (const [x, z] of CORNERS) {
        builder.add(post(TABLE_HEIGHT - 0.04, 0.02, 0.035), OAK, [x * 0.65, 0, z * 0.34], [-z * 2, 0, x * 2]);
    }
}

/** A hoop-backed chair, with spindles thinner than a particle travels in a step. */
export function chair(builder: ModelBuilder): void {
    builder.add(box(0.42, 0.03, 0.42, 0.014), WALNUT, [0, 0.44, 0]);
    builder.add(box(0.36, 0.04, 0.33, 0.02), SAGE, [0, 0.47, 0.025]);
    for (const [x, z] of CORNERS) {
        builder.add(
            tube(0.015, [
                [x * 0.21, 0, z * 0.21],
                [x * 0.15, 0.43, z * 0.15]
            ]),
            WALNUT
        );
    }
    builder.add(
        tube(0.014, [
            [-0.18, 0.45, -0.17],
            [-0.36, 1.1, -0.29],
            [0.36, 1.1, -0.29],
            [0.18, 0.45, -0.17]
        ]),
        WALNUT
    );
    for (const [x, top] of [
        [-0.1, 0.865],
        [-0.035, 0.93],
        [0.035, 0.93],
        [0.1, 0.865]
    ]) {
        builder.add(
            tube(0.007, [
                [x, 0.45, -0.18],
                [x * 1.35, top, -0.255]
            ]),
            WALNUT
        );
    }
}

export function coffeeTable(builder: ModelBuilder): void {
    builder.add(post(0.03, 0.44, 0.46), WALNUT, [0, COFFEE_TABLE_HEIGHT - 0.03, 0]);
    const hairpinLeg = tube(0.007, [
        [-0.07, 0.4, 0.28],
        [-0.01, -0.135, 0.42],
        [0.01, -0.135, 0.42],
        [0.07, 0.4, 0.28]
    ]);
    for (const heading of [0, 120, 240]) {
        builder.add(hairpinLeg, IRON, [0, 0, 0], [0, heading, 0]);
    }
}

export function pouffe(builder: ModelBuilder): void {
    builder.add(
        lathe([
            [0, 0],
            [0.22, 0],
            [0.28, 0.06],
            [0.3, 0.18],
            [0.28, 0.3],
            [0.22, 0.36],
            [0.05, 0.37],
            [0, 0.35]
        ]),
        MUSTARD
    );
}

export function floorLamp(builder: ModelBuilder): void {
    builder.add(post(0.025, 0.16, 0.15), BRASS);
    builder.add(post(BULB_HEIGHT - 0.1, 0.011), BRASS);
    builder.add(
        lathe([
            [0.25, -0.16],
            [0.16, 0.18]
        ]),
        LAMPSHADE,
        [0, BULB_HEIGHT, 0]
    );
}

export function rug(builder: ModelBuilder): void {
    [NAVY, LINEN, NAVY, RUST, NAVY].forEach((finish, layer) => {
        const inset = [0, 0.2, 0.27, 0.42, 0.47][layer];
        builder.add(box(2.7 - inset, 0.01 + layer * 0.002, 1.9 - inset), finish, [0, 0.005, 0]);
    });
}
