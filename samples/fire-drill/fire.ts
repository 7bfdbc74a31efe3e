import { Color, Entity, Vec3 } from 'playcanvas';
import type { AppBase, LightComponent } from 'playcanvas';

import { GpuParticleEmitter } from 'playcanvas-gridwork';

import { addScript } from '../common/create-app.js';
import { effectsWanted } from '../common/options.js';

/** In metres: the box at the foot of the flames that foam must reach. */
const BASE = new Vec3(0.5, 0.14, 0.5);

/** A fire goes out after this many seconds of the whole jet. */
const SECONDS_TO_DOUSE = 1.1;

/** The share of its full heat that a fire regains each second, until it is out. */
const REGROWTH = 0.08;

const LIGHT_INTENSITY = 1.1;

function addEmitter(parent: Entity, height: number, properties: Partial<GpuParticleEmitter>): GpuParticleEmitter {
    const entity = new Entity(`${properties.preset}`);
    entity.setLocalPosition(0, height, 0);
    parent.addChild(entity);
    return addScript(entity, GpuParticleEmitter, { numParticles: 2048, preWarm: true, ...properties });
}

/** Flames, their smoke and their light, and the trigger at their base. */
export class Fire {
    readonly base = new Entity('Base');

    /** From 1 down to 0, when it is out for good. */
    heat = 1;

    private readonly flames: GpuParticleEmitter;
    private readonly smoke: GpuParticleEmitter;
    private readonly light: LightComponent;

    /** What the presets chose, which is the fire at full heat. */
    private readonly full: { size: number; life: number; flameRate: number; smokeRate: number };
    private clock = 0;

    constructor(
        app: AppBase,
        readonly name: string,
        position: Vec3
    ) {
        const entity = new Entity(name);
        entity.setPosition(position);
        entity.addChild(this.base);
        app.root.addChild(entity);
        this.base.setLocalScale(BASE);
        this.base.setLocalPosition(0, BASE.y / 2, 0);

        this.flames = addEmitter(entity, 0.04, { preset: 'fire', collide: false });
        this.smoke = addEmitter(entity, 0.75, {
            preset: 'smoke',
            particlesPerSecond: effectsWanted ? 22 : 4,
            lifetime: 4,
            particleSize: 0.8,
            color: new Color(0.4, 0.39, 0.38),
            opacity: 0.4,
            lighting: true
        });
        const { particleSize: size, lifetime: life, particlesPerSecond: flameRate } = this.flames;
        this.full = { size, life, flameRate, smokeRate: this.smoke.particlesPerSecond };

        const glow = new Entity('Glow');
        glow.setLocalPosition(0, 0.45, 0);
        entity.addChild(glow);
        this.light = glow.addComponent('light', {
            type: 'omni',
            color: new Color(1, 0.55, 0.2),
            range: 2
        }) as LightComponent;
    }

    /** @param seconds - How much foam has reached the base, in seconds of the whole jet. */
    douse(seconds: number): void {
        this.heat = Math.max(this.heat - seconds / SECONDS_TO_DOUSE, 0);
    }

    update(dt: number): void {
        const { flames, smoke, full } = this;
        this.clock += dt;
        this.heat = this.heat > 0 ? Math.min(this.heat + REGROWTH * dt, 1) : 0;

        // No attribute restarts an emitter, so a fire can shrink smoothly.
        const size = 0.4 + 0.6 * this.heat;
        const burning = Number(this.heat > 0);
        flames.particlesPerSecond = burning * size * full.flameRate;
        flames.particleSize = size * full.size;
        flames.lifetime = size * full.life;
        smoke.particlesPerSecond = burning * full.smokeRate;
        const flicker = 1 + 0.12 * Math.sin(17 * this.clock) + 0.1 * Math.sin(7.3 * this.clock);
        this.light.intensity = LIGHT_INTENSITY * flicker * this.heat;
    }
}
