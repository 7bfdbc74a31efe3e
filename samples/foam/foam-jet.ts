import { Color, Entity, Vec3 } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

import { GpuParticleEmitter } from 'playcanvas-gridwork';

import { addScript } from '../common/create-app.js';

import { launchDirection } from './ballistics.js';
import { createNozzle } from './nozzle.js';

const LIFETIME = 8;

/** The attributes below, which hold a length and so follow the size of the scene. */
export const LENGTH_ATTRIBUTES = ['speed', 'gravity', 'particleSize'];

/** In metres and seconds, for a scene the size of a room. */
const SPEED = 10;
const GRAVITY = 9.81;
const PARTICLE_SIZE = 0.013;

type Foam = Pick<GpuParticleEmitter, 'color' | 'onHit'>;

export const ROOM_FOAM: Foam = { color: new Color(1, 1, 1), onHit: 'bounce' };

/** Many models are white, and have no floor to catch what runs off them. */
export const MODEL_FOAM: Foam = { color: new Color(0.35, 0.7, 1), onHit: 'stick' };

/** Where the nozzle is held, in the camera's space. */
const GRIP = new Vec3(0.12, -0.27, -0.9);

const offset = new Vec3();
const direction = new Vec3();

/** A nozzle that sprays foam, held in front of a camera. */
export class FoamJet {
    readonly entity = new Entity('Foam jet');

    readonly emitter: GpuParticleEmitter;

    private readonly nozzle: Entity;

    constructor(device: GraphicsDevice, holder: Entity, capacity: number) {
        this.nozzle = createNozzle(device);
        this.entity.addChild(this.nozzle);
        this.emitter = addScript(this.entity, GpuParticleEmitter, {
            numParticles: capacity,
            particlesPerSecond: Math.ceil(capacity / LIFETIME),
            lifetime: LIFETIME,
            speedVariation: 0.15,
            spreadAngle: 8,
            drag: 0.5,
            bounce: 0.2,
            friction: 1.8,
            opacity: 0.6
        });
        holder.addChild(this.entity);
    }

    /** Fits the jet to a scene that is this many times the size of a room in metres, and clears the old foam. */
    setScale(scale: number): void {
        this.entity.setLocalPosition(GRIP.clone().mulScalar(scale));
        this.nozzle.setLocalScale(scale, scale, scale);
        this.emitter.speed = SPEED * scale;
        this.emitter.gravity = new Vec3(0, -GRAVITY * scale, 0);
        this.emitter.particleSize = PARTICLE_SIZE * scale;
        this.emitter.teleport();
        this.emitter.reset();
    }

    setFoam({ color, onHit }: Foam): void {
        this.emitter.color = color.clone();
        this.emitter.onHit = onHit;
    }

    /** Turns the nozzle so that the middle of the jet comes down on a point. */
    aimAt(target: Vec3): void {
        const position = this.entity.getPosition();
        launchDirection(offset.sub2(target, position), this.emitter, direction);
        this.entity.lookAt(direction.mulScalar(offset.length()).add(position));
    }
}
