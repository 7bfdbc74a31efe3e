import { Vec3 } from 'playcanvas';
import type { Entity } from 'playcanvas';

import { ForceAttributes } from './force-attributes.js';

/** @enum {string} */
export const EmitterShape = {
    Point: 'point',
    Cone: 'cone',
    Fan: 'fan',
    Disc: 'disc',
    Ring: 'ring',
    Box: 'box',
    Sphere: 'sphere',
    Mesh: 'mesh'
} as const;

/** When, where and how a GpuParticleEmitter's particles are born. */
export abstract class EmissionAttributes extends ForceAttributes {
    /**
     * How many particles are emitted each second; 0 leaves only bursts.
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
     * How fast a particle leaves the emitter, in units a second.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.1
     */
    speed = 6;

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
     * How much shorter or longer a particle may live, as a share of the lifetime.
     *
     * @attribute
     * @title VARIATION · lifetimeVariation
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     */
    lifetimeVariation = 0;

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
     * The share of the emitter's own velocity that a newborn particle takes with it.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     */
    inheritVelocity = 0;

    /**
     * A whole number that chooses the random directions and speeds; the same seed gives the same particles.
     *
     * @attribute
     * @type {number}
     * @range [0, 1000000]
     * @precision 0
     * @step 1
     */
    seed = 0;

    /**
     * Where particles are born; from a sphere or a mesh they leave outwards, and otherwise forwards.
     *
     * @attribute
     * @title SHAPE · emitterShape
     * @type {EmitterShape}
     */
    emitterShape: (typeof EmitterShape)[keyof typeof EmitterShape] = EmitterShape.Point;

    /**
     * The radius of the cone's mouth, the disc, the ring or the sphere, in world units.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.01
     * @visibleif {emitterShape === 'cone' || emitterShape === 'disc' || emitterShape === 'ring' || emitterShape === 'sphere' || preset === 'smoke'}
     */
    emitterRadius = 0.25;

    /**
     * The radius of the empty middle of the disc or the sphere, in world units.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.01
     * @visibleif {emitterShape === 'disc' || emitterShape === 'sphere' || preset === 'smoke'}
     */
    emitterRadiusInner = 0;

    /**
     * The size of the box along the entity's axes, in world units.
     *
     * @attribute
     * @type {Vec3}
     * @range [0]
     * @visibleif {emitterShape === 'box' || preset === 'fire' || preset === 'rain' || preset === 'snow'}
     */
    emitterExtents: Vec3 = new Vec3(1, 1, 1);

    /**
     * The entity whose meshes, and those under it, give off particles; the emitter's own if there is none.
     *
     * @attribute
     * @type {Entity}
     * @visibleif {emitterShape === 'mesh'}
     */
    emitterMesh: Entity | null = null;

    /**
     * The full angle of the fan from bottom to top, in degrees; the spread angle is that from left to right.
     *
     * @attribute
     * @type {number}
     * @range [0, 180]
     * @precision 1
     * @visibleif {emitterShape === 'fan' || preset === 'paint'}
     */
    fanThickness = 2;

    /**
     * Whether it emits from the start, without a call to play().
     *
     * @attribute
     * @title PLAYBACK · autoPlay
     * @type {boolean}
     */
    autoPlay = true;

    /**
     * Whether it starts another cycle when one ends; if not, it is a one-shot.
     *
     * @attribute
     * @type {boolean}
     */
    loop = true;

    /**
     * How many particles are emitted all at once as each cycle starts.
     *
     * @attribute
     * @type {number}
     * @range [0, 8000000]
     * @precision 0
     * @step 100
     */
    burstCount = 0;

    /**
     * The length of a cycle, in seconds.
     *
     * @attribute
     * @type {number}
     * @range [0.01, 60]
     * @step 0.1
     * @visibleif {!loop || burstCount > 0}
     */
    duration = 1;

    /**
     * Whether it starts as though it had been running for a lifetime.
     *
     * @attribute
     * @type {boolean}
     * @visibleif {loop}
     */
    preWarm = false;
}
