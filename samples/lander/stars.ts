import { Vec3 } from 'playcanvas';
import type { GraphicsDevice, RenderComponent, Entity } from 'playcanvas';

import { hash } from '../common/distance-fields.js';
import { ModelBuilder } from '../common/model-builder.js';
import { box } from '../common/shapes.js';
import type { Triple } from '../common/shapes.js';

const STARS = 900;
const FINISHES = ['#ffffff', '#9fb4d8', '#6b6f7a'].map((glow) => ({ color: '#000000', gloss: 0, glow }));

/** Specks of light on a sphere round the origin. */
export function createStars(device: GraphicsDevice, distance: number): Entity {
    const builder = new ModelBuilder();
    for (let i = 0; i < STARS; i++) {
        const position = new Vec3(hash(i, 0, 7), hash(i, 1, 7), hash(i, 2, 7)).normalize().mulScalar(distance);
        const size = distance * (0.0012 + 0.0012 * hash(i, 3, 7) ** 4);
        builder.add(box(size, size, size), FINISHES[i % FINISHES.length], position.toArray() as Triple);
    }
    const stars = builder.build('Stars', device);
    (stars.render as RenderComponent).castShadows = false;
    return stars;
}
