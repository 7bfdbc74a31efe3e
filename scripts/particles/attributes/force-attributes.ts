import { Vec3 } from 'playcanvas';
import type { Entity } from 'playcanvas';

import { CollisionAttributes } from './collision-attributes.js';

/**
 * An attractor, a vortex, or both at once.
 *
 * @interface
 * @example
 * emitter.forceFields = [{ entity: extractorFan, pull: 12, swirl: 4, radius: 3 }];
 */
export class ForceField {
    /**
     * Its centre, whose up axis is the axis of the vortex; it acts while this is enabled.
     *
     * @attribute
     * @type {Entity}
     */
    entity: Entity | null = null;

    /**
     * The acceleration towards the centre, in units a second squared; a negative one repels.
     *
     * @attribute
     * @type {number}
     * @range [-1000, 1000]
     * @step 0.1
     */
    pull?: number = 0;

    /**
     * The acceleration round the axis, anticlockwise from above, in units a second squared.
     *
     * @attribute
     * @type {number}
     * @range [-1000, 1000]
     * @step 0.1
     */
    swirl?: number = 0;

    /**
     * The distance at which it has faded to nothing, in world units; 0 is no limit.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.1
     */
    radius?: number = 0;
}

/** What acts on a GpuParticleEmitter's particles in flight. */
export abstract class ForceAttributes extends CollisionAttributes {
    /**
     * The acceleration of every particle in world space, in units a second squared.
     *
     * @attribute
     * @title FORCES · gravity
     * @type {Vec3}
     */
    gravity: Vec3 = new Vec3(0, -9.81, 0);

    /**
     * The rate at which air slows a particle, per second.
     *
     * @attribute
     * @type {number}
     * @range [0, 20]
     * @step 0.05
     */
    drag = 0;

    /**
     * The velocity of the air, which drag brings particles up to, in units a second.
     *
     * @attribute
     * @type {Vec3}
     * @visibleif {drag > 0 || preset !== 'none'}
     */
    wind: Vec3 = new Vec3(0, 0, 0);

    /**
     * The typical acceleration from eddies in the air, in units a second squared.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.1
     */
    turbulence = 0;

    /**
     * The width of the largest eddies, in world units.
     *
     * @attribute
     * @type {number}
     * @range [0.001]
     * @step 0.1
     * @visibleif {turbulence > 0 || preset !== 'none'}
     */
    turbulenceSize = 1;

    /**
     * How often the eddies change, roughly in times a second; 0 freezes them.
     *
     * @attribute
     * @type {number}
     * @range [0, 10]
     * @step 0.05
     * @visibleif {turbulence > 0 || preset !== 'none'}
     */
    turbulenceSpeed = 1;

    /**
     * Attractors and vortices, up to 16.
     *
     * @attribute
     * @type {ForceField[]}
     */
    forceFields: ForceField[] = [];
}
