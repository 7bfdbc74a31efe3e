import { Color, Script, Vec3 } from 'playcanvas';
import type { Asset, Entity, Texture } from 'playcanvas';

import { RuntimeSlot } from '../gpu/runtime-slot.js';

import { EmitterRuntime } from './emitter-runtime.js';
import type { ParticleCounts, ParticleSnapshot } from './particle-reader.js';

/** @enum {string} */
const HitResponse = {
    Bounce: 'bounce',
    Stick: 'stick',
    Kill: 'kill'
} as const;

/**
 * Sprays particles along its entity's forward axis. They collide with the triangles of every GridCollider.
 *
 * @example
 * nozzle.addComponent('script');
 * nozzle.script.create(GpuParticleEmitter, { properties: { speed: 12, onHit: 'stick' } });
 */
export class GpuParticleEmitter extends Script {
    static override scriptName = 'gpuParticleEmitter';

    /**
     * The most particles alive at once; when they run out, the oldest make way for the new.
     *
     * @attribute
     * @type {number}
     * @range [1, 8000000]
     * @precision 0
     * @step 1000
     */
    numParticles = 100000;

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
     * The acceleration of every particle in world space, in units a second squared.
     *
     * @attribute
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

    /**
     * The width of a particle as it is drawn, in world units.
     *
     * @attribute
     * @type {number}
     * @precision 3
     * @step 0.005
     */
    particleSize = 0.018;

    /**
     * The colour that tints every particle.
     *
     * @attribute
     * @type {Color}
     */
    color: Color = new Color(0.85, 0.93, 1);

    /**
     * How opaque a particle is, until it fades out in the last fifth of its life.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     */
    opacity = 0.8;

    /**
     * The picture of one particle, with alpha; a soft droplet if there is none.
     *
     * @attribute
     * @type {Asset}
     * @resource texture
     */
    colorMap: Asset | Texture | null = null;

    /**
     * Chooses the random directions and speeds; the same seed gives the same particles.
     *
     * @attribute
     * @type {number}
     * @precision 0
     * @step 1
     */
    seed = 0;

    private readonly runtime = new RuntimeSlot(
        this,
        'GpuParticleEmitter',
        (reporter) => new EmitterRuntime(this, reporter)
    );

    initialize(): void {
        this.runtime.start();
    }

    swap(old: Script): void {
        this.runtime.takeOver(old);
    }

    /**
     * Emits particles all at once, from where the emitter is now.
     *
     * @param count - How many.
     * @example
     * emitter.burst(5000);
     */
    burst(count: number): void {
        this.runtime.start()?.burst(count);
    }

    /**
     * Says that the emitter has jumped in this frame, so that no particle is born along the way.
     *
     * @example
     * emitter.entity.setPosition(40, 1, 0);
     * emitter.teleport();
     */
    teleport(): void {
        this.runtime.current?.teleport();
    }

    /**
     * Removes every particle, and starts the random sequence again.
     *
     * @example
     * restartButton.on('click', () => emitter.reset());
     */
    reset(): void {
        this.runtime.current?.reset();
    }

    /**
     * Reads back the position and velocity of every living particle.
     *
     * @example
     * const { count, positions } = await emitter.readParticles();
     */
    async readParticles(): Promise<ParticleSnapshot> {
        return this.runtime.require().read((reader) => reader.readParticles());
    }

    /**
     * Counts the living particles on the GPU, cheaply enough for a live display.
     *
     * @example
     * const { alive, resting } = await emitter.readCounts();
     */
    async readCounts(): Promise<ParticleCounts> {
        return this.runtime.require().read((reader) => reader.readCounts());
    }
}
