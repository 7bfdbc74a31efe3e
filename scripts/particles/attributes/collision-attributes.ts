import type { Entity } from 'playcanvas';

import { CoverageAttributes } from './coverage-attributes.js';

/** @enum {string} */
export const HitResponse = {
    Bounce: 'bounce',
    Stick: 'stick',
    Kill: 'kill'
} as const;

/** @enum {string} */
export const TriggerShape = {
    Box: 'box',
    Sphere: 'sphere'
} as const;

/** @enum {string} */
export const SplashCause = {
    Hit: 'hit',
    Death: 'death'
} as const;

/**
 * What particles do on the meshes at or under a tag. In code, a value that is left out is the emitter's own.
 *
 * @interface
 * @example
 * emitter.surfaces = [{ tag: 'drain', onHit: 'kill' }, { tag: 'ice', friction: 0.02 }];
 */
export class SurfaceResponse {
    /**
     * The tag, on a mesh's entity or on any ancestor; the nearest one counts.
     *
     * @attribute
     * @type {string}
     */
    tag = '';

    /**
     * What a particle does when it hits.
     *
     * @attribute
     * @type {HitResponse}
     */
    onHit?: (typeof HitResponse)[keyof typeof HitResponse] = HitResponse.Bounce;

    /**
     * The share of its speed into the surface with which a particle leaves it.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     * @visibleif {onHit === 'bounce'}
     */
    bounce?: number = 0.3;

    /**
     * The Coulomb coefficient, a ratio of forces.
     *
     * @attribute
     * @type {number}
     * @range [0, 2]
     * @step 0.01
     * @visibleif {onHit === 'bounce'}
     */
    friction?: number = 0.5;

    /**
     * How far a rebound is scattered, from a mirror at 0 to a matte surface at 1.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     * @visibleif {onHit === 'bounce'}
     */
    roughness?: number = 0;

    /**
     * The share of its whole life that a particle loses in each impact.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     * @visibleif {onHit !== 'kill'}
     */
    lifeLoss?: number = 0;
}

/**
 * A region in which particles are counted.
 *
 * @interface
 * @example
 * emitter.triggers = [{ entity: baseOfFire, shape: 'sphere' }];
 */
export class TriggerVolume {
    /**
     * Places and scales the shape, which is one unit across; it counts while this is enabled.
     *
     * @attribute
     * @type {Entity}
     */
    entity: Entity | null = null;

    /**
     * A box, or the sphere that fits in it.
     *
     * @attribute
     * @type {TriggerShape}
     */
    shape?: (typeof TriggerShape)[keyof typeof TriggerShape] = TriggerShape.Box;
}

/** What a GpuParticleEmitter's particles hit, and what they do then. */
export abstract class CollisionAttributes extends CoverageAttributes {
    /**
     * Whether particles hit the scene's GridColliders.
     *
     * @attribute
     * @title COLLISION · collide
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
     * The Coulomb coefficient, a ratio of forces: a particle slides where the tangent of the slope is greater.
     *
     * @attribute
     * @type {number}
     * @range [0, 2]
     * @step 0.01
     * @visibleif {collide && onHit === 'bounce'}
     */
    friction = 0.5;

    /**
     * How far a rebound is scattered, from a mirror at 0 to a matte surface at 1.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     * @visibleif {collide && onHit === 'bounce'}
     */
    roughness = 0;

    /**
     * The share of its whole life that a particle loses in each impact.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     * @visibleif {collide && onHit !== 'kill'}
     */
    lifeLoss = 0;

    /**
     * How far a particle's centre stands off the surface that it last touched, in world units.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @precision 3
     * @step 0.005
     * @visibleif {collide}
     */
    particleRadius = 0;

    /**
     * Other responses for tagged surfaces, up to 15.
     *
     * @attribute
     * @type {SurfaceResponse[]}
     * @visibleif {collide}
     */
    surfaces: SurfaceResponse[] = [];

    /**
     * The entities whose GridColliders the particles hit; all of them if there are none here.
     *
     * @attribute
     * @type {Entity[]}
     * @visibleif {collide}
     */
    colliders: Entity[] = [];

    /**
     * Entities that newborn particles pass through, as they do the emitter's own model, such as the hand that holds it.
     *
     * @attribute
     * @type {Entity[]}
     * @visibleif {collide}
     */
    ignore: Entity[] = [];

    /**
     * Boxes and spheres, up to 16, in which readTriggers counts particles.
     *
     * @attribute
     * @title EVENTS · triggers
     * @type {TriggerVolume[]}
     */
    triggers: TriggerVolume[] = [];

    /**
     * How many impacts of one step the hits event describes, at most.
     *
     * @attribute
     * @type {number}
     * @range [0, 4096]
     * @precision 0
     * @step 1
     * @visibleif {collide}
     */
    hitSamples = 16;

    /**
     * An entity with another GpuParticleEmitter, which emits where these particles hit or die.
     *
     * @attribute
     * @type {Entity}
     */
    splash: Entity | null = null;

    /**
     * What causes a splash: each impact, or each death.
     *
     * @attribute
     * @type {SplashCause}
     * @visibleif {splash}
     */
    splashOn: (typeof SplashCause)[keyof typeof SplashCause] = SplashCause.Hit;

    /**
     * How many particles one splash has.
     *
     * @attribute
     * @type {number}
     * @range [1, 1000]
     * @precision 0
     * @step 1
     * @visibleif {splash}
     */
    splashCount = 3;
}
