import type { Entity, GraphicsDevice } from 'playcanvas';

import { ModelBuilder } from '../common/model-builder.js';
import type { Finish } from '../common/model-builder.js';
import { box, lathe, post, tube } from '../common/shapes.js';
import type { Triple } from '../common/shapes.js';

const RED: Finish = { color: '#c4201b', gloss: 0.75 };
const RUBBER: Finish = { color: '#1d1e21', gloss: 0.45 };
const BRASS: Finish = { color: '#c9a04c', gloss: 0.8 };

/** Lays a shape that was turned about Y along -Z, the way that an emitter faces. */
const FORWARD: Triple = [-90, 0, 0];

/**
 * An extinguisher's nozzle, in metres. The horn is a closed solid with the origin inside it, and needs no hole:
 * newborn particles pass through their emitter's own model.
 */
export function createNozzle(device: GraphicsDevice): Entity {
    const builder = new ModelBuilder();
    builder.add(post(0.15, 0.018, 0.034), RED, [0, 0, 0.13], FORWARD);
    builder.add(
        lathe([
            [0.03, 0],
            [0.038, 0.002],
            [0.04, 0.012],
            [0.038, 0.022],
            [0.028, 0.024],
            [0, 0.02]
        ]),
        RUBBER,
        [0, 0, -0.005],
        FORWARD
    );
    builder.add(post(0.03, 0.023), BRASS, [0, 0, 0.155], FORWARD);
    builder.add(post(0.09, 0.02), RUBBER, [0, 0, 0.24], FORWARD);
    builder.add(post(0.02, 0.022), BRASS, [0, 0, 0.26], FORWARD);
    builder.add(box(0.026, 0.11, 0.034, 0.01), RUBBER, [0, -0.06, 0.205], [-15, 0, 0]);
    builder.add(
        tube(0.005, [
            [0, 0.02, 0.145],
            [0, 0.06, 0.15],
            [0, 0.05, 0.25]
        ]),
        BRASS
    );
    builder.add(
        tube(0.015, [
            [0, 0, 0.25],
            [0, 0, 0.4],
            [0.05, -0.2, 0.45],
            [0.1, -0.7, 0.4]
        ]),
        RUBBER
    );
    return builder.build('Nozzle', device);
}
