import { ChunkUtils, MASK_AFFECT_DYNAMIC } from 'playcanvas';
import type { AppBase } from 'playcanvas';

import { SceneLights, lightMask } from '../../shading/scene-lights.js';
import { VolumeAtlas, volumeFog } from '../../shading/volume-atlas.js';

import type { ParticleDrawable } from './particle-drawable.js';

/** A light behind a billboard then gives it a fifth of what one in front does. */
const BILLBOARD_WRAP = 1.5;

/** The light on an emitter's particles. Supplies lighting.wgsl, and holds nothing while they are unlit. */
export class ParticleLighting {
    private lights: SceneLights | null = null;
    private volumes: VolumeAtlas | null = null;
    private readonly fog;
    private mask = 0;

    constructor(private readonly app: AppBase) {
        this.fog = volumeFog(app);
    }

    update(lit: boolean, layerIds: readonly number[]): void {
        if (lit) {
            (this.lights ??= new SceneLights(this.app)).update();
            this.volumes = VolumeAtlas.of(this.app);
            this.mask = lightMask(this.app, MASK_AFFECT_DYNAMIC, layerIds);
        } else {
            this.destroy();
        }
    }

    bind(drawable: ParticleDrawable, useFog: boolean): void {
        const { lights, app } = this;
        const sky = lights && app.scene.envAtlas;
        drawable.setSwitch('DRAW_LIT', lights !== null);
        drawable.setSwitch('DRAW_SKY', Boolean(sky));
        drawable.setSwitch('DRAW_VOLUME_FOG', useFog && this.fog.present);
        if (lights) {
            drawable.setSwitch('lightingHasFog', useFog && this.fog.present);
            lights.bind(drawable);
            drawable.setSwitch('lightingHasVolumes', Boolean(this.volumes?.count));
            drawable.setParameter('lightingMask', this.mask);
            drawable.setParameter('lightingWrap', drawable.solid ? 0 : BILLBOARD_WRAP);
        }
        if (sky) {
            drawable.setParameter('drawSky', sky);
            drawable.setDefine('{DRAW_SKY_DECODE}', ChunkUtils.decodeFunc(sky.encoding));
        }
    }

    destroy(): void {
        this.lights?.destroy();
        this.lights = null;
    }
}
