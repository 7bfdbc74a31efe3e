import { ForceAttributes } from './force-attributes.js';

/** When, where and how a GpuParticleEmitter's particles are born. */
export abstract class EmissionAttributes extends ForceAttributes {
    /**
     * Particles emitted each second; 0 leaves only bursts.
     *
     * @attribute
     * @type {number}
     * @range [0, 2000000]
     * @precision 0
     * @step 100
     */
    particlesPerSecond = 20000;

    /**
     * How long a particle lives, in seconds.
     *
     * @attribute
     * @type {number}
     * @range [0, 60]
     * @step 0.1
     */
    lifetime = 4;

    /**
     * How much shorter or longer a particle may live, as a share of the lifetime.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     */
    lifetimeVariation = 0;

    /**
     * How fast a particle leaves the emitter, in units a second.
     *
     * @attribute
     * @type {number}
     * @step 0.1
     */
    speed = 6;

    /**
     * How much slower or faster a particle may leave, as a share of the speed.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     */
    speedVariation = 0;

    /**
     * The full angle of the cone of directions, in degrees; 360 is every direction.
     *
     * @attribute
     * @type {number}
     * @range [0, 360]
     * @precision 1
     */
    spreadAngle = 20;

    /**
     * Chooses the random directions and speeds; the same seed gives the same particles.
     *
     * @attribute
     * @type {number}
     * @precision 0
     * @step 1
     */
    seed = 0;
}
