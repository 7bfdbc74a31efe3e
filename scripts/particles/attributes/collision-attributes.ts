import type { Entity } from 'playcanvas';

import { LookAttributes } from './look-attributes.js';

/** @enum {string} */
const HitResponse = {
    Bounce: 'bounce',
    Stick: 'stick',
    Kill: 'kill'
} as const;

/** What a GpuParticleEmitter's particles hit, and what they do then. */
export abstract class CollisionAttributes extends LookAttributes {
    /**
     * Whether particles hit the scene's GridColliders.
     *
     * @attribute
     * @type {boolean}
     */
    collide = true;

    /**
     * What a particle does when it hits a surface.
     *
     * @attribute
     * @type {HitResponse}
     * @visibleif {collide}
     */
    onHit: (typeof HitResponse)[keyof typeof HitResponse] = HitResponse.Bounce;

    /**
     * The share of its speed into a surface with which a particle leaves it.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     * @visibleif {collide && onHit === 'bounce'}
     */
    bounce = 0.3;

    /**
     * The Coulomb coefficient: a particle slides where the tangent of the slope is greater than this.
     *
     * @attribute
     * @type {number}
     * @range [0, 2]
     * @step 0.01
     * @visibleif {collide && onHit === 'bounce'}
     */
    friction = 0.5;

    /**
     * Entities that newborn particles pass through, as they do the emitter's own model, such as the hand that holds it.
     *
     * @attribute
     * @type {Entity[]}
     * @visibleif {collide}
     */
    ignore: Entity[] = [];
}
