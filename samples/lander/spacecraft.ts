import { Entity } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

import { ModelBuilder } from '../common/model-builder.js';
import { box, lathe, post, sphere, tube } from '../common/shapes.js';

// In metres. It lands along -Y, with the middle of its base at the origin.

const BASE_RADIUS = 1.25;
const DRILL_CIRCLE = 0.98;
const DRILL_DEPTH = 0.75;
const HEADINGS = { North: 180, East: 90, South: 0, West: 270 };

/** In millimetres: the base sinks this far into dust, and the drills may cross loose rock near the top. */
export const DOCKING_THRESHOLDS = {
    tolerance: 40,
    maxReaming: 150,
    minSeatedShare: 0.6,
    entryDepth: 150,
    rampRange: 200
};

const ALUMINIUM = { color: '#c9ced4', gloss: 0.55 };
const DARK = { color: '#33373d', gloss: 0.4 };
const FOIL = { color: '#d9a430', gloss: 0.7 };
const CELLS = { color: '#1a2f6e', gloss: 0.85 };
const WHITE = { color: '#f2f2ee', gloss: 0.3, twoSided: true };

function addLeg(builder: ModelBuilder): void {
    builder.add(post(0.42, 0.11), DARK, [0, 0.1, DRILL_CIRCLE]);
    builder.add(post(0.08, 0.13, 0.08), ALUMINIUM, [0, 0.52, DRILL_CIRCLE]);
    for (const side of [-0.3, 0.3]) {
        builder.add(
            tube(0.025, [
                [0, 0.45, DRILL_CIRCLE],
                [side, 1.05, 0.42]
            ]),
            ALUMINIUM
        );
    }
}

function addWing(builder: ModelBuilder): void {
    builder.add(
        tube(0.02, [
            [0, 1.55, 0.4],
            [0, 1.62, 1]
        ]),
        ALUMINIUM
    );
    builder.add(box(0.76, 0.02, 1.48), ALUMINIUM, [0, 1.62, 1.6]);
    for (let i = 0; i < 8; i++) {
        builder.add(box(0.34, 0.03, 0.34), CELLS, [i % 2 ? 0.18 : -0.18, 1.62, 1.06 + 0.36 * Math.floor(i / 2)]);
    }
}

function createBody(device: GraphicsDevice): Entity {
    const builder = new ModelBuilder();
    builder.add(post(0.85, 0.26, 0.2), DARK, [0, 0.1, 0]);
    builder.add(box(0.9, 0.72, 0.9, 0.06), FOIL, [0, 1.3, 0]);
    builder.add(box(0.7, 0.04, 0.7), ALUMINIUM, [0, 1.67, 0]);
    builder.add(post(0.25, 0.025), ALUMINIUM, [0, 1.67, 0]);
    builder.add(
        lathe([
            [0, 0],
            [0.15, 0.015],
            [0.3, 0.07],
            [0.42, 0.15]
        ]),
        WHITE,
        [0, 1.9, 0],
        [-25, 0, 15]
    );
    Object.values(HEADINGS).forEach((heading) => builder.place(addLeg, [0, 0, 0], heading));
    for (const side of [-1, 1]) {
        builder.place(addWing, [0, 0, 0], 90 * side);
        builder.add(sphere(0.19), ALUMINIUM, [0, 1.28, 0.5 * side]);
    }
    return builder.build('Body', device);
}

function createDrill(name: string, device: GraphicsDevice): Entity {
    const outline: [number, number][] = [[0, -DRILL_DEPTH]];
    for (let y = 0.12 - DRILL_DEPTH; y < -0.1; y += 0.1) {
        outline.push([0.07, y], [0.045, y + 0.05]);
    }
    const builder = new ModelBuilder();
    builder.add(lathe([...outline, [0.045, 0.05], [0.045, 0.05], [0, 0.05]]), ALUMINIUM);
    return builder.build(name, device);
}

/** A lander whose round base is held down by four drills. */
export function createSpacecraft(device: GraphicsDevice): { lander: Entity; base: Entity; drills: Entity[] } {
    const builder = new ModelBuilder();
    builder.add(post(0.1, BASE_RADIUS, BASE_RADIUS - 0.06), ALUMINIUM);
    const base = builder.build('Base', device);

    const drills = Object.entries(HEADINGS).map(([side, heading]) => {
        const drill = createDrill(`${side} drill`, device);
        drill.setLocalEulerAngles(0, heading, 0);
        drill.translateLocal(0, 0, DRILL_CIRCLE);
        return drill;
    });
    const lander = new Entity('Lander');
    [base, createBody(device), ...drills].forEach((child) => lander.addChild(child));
    return { lander, base, drills };
}
