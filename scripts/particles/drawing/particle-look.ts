import {
    BLEND_ADDITIVE,
    BLEND_ADDITIVEALPHA,
    BLEND_MAX,
    BLEND_MIN,
    BLEND_MULTIPLICATIVE,
    BLEND_MULTIPLICATIVE2X,
    BLEND_NONE,
    BLEND_NORMAL,
    BLEND_PREMULTIPLIED,
    BLEND_SCREEN,
    BLEND_SUBTRACTIVE,
    ChunkUtils,
    Color,
    Texture
} from 'playcanvas';
import type { AppBase } from 'playcanvas';

import type { EmitterSettings } from '../emitter-settings.js';

import { cloudTexture } from './cloud-texture.js';
import { LifeGraphs } from './life-graphs.js';
import { loadedResource } from './loaded-resource.js';
import type { ParticleDrawable } from './particle-drawable.js';

/** For each kind of blending that takes no notice of alpha, the colour that changes nothing. */
const NEUTRAL_COLORS = /* @__PURE__ */ new Map<number, number>([
    [BLEND_ADDITIVE, 0],
    [BLEND_SUBTRACTIVE, 0],
    [BLEND_SCREEN, 0],
    [BLEND_MAX, 0],
    [BLEND_MULTIPLICATIVE2X, 0.5],
    [BLEND_MULTIPLICATIVE, 1],
    [BLEND_MIN, 1]
]);

/** Below these, a fragment that would write depth is dropped: if it is opaque, and if it is blended. */
const OPAQUE_CUT_OFF = 0.3;
const BLENDED_CUT_OFF = 0.01;

const linear = /* @__PURE__ */ new Color();

/** The size, colour, picture and blending of an emitter's particles. Supplies look.wgsl and sprite.wgsl. */
export class ParticleLook {
    /** The colour map, once it has loaded. Until then the built-in picture stands in. */
    map: Texture | null = null;

    private cloud: Texture | null = null;
    private readonly graphs = new LifeGraphs();
    private readonly color = new Float32Array(4);
    private readonly size = new Float32Array(2);
    private readonly tiles = new Float32Array(4);
    private readonly frames = new Float32Array(3);

    constructor(
        private readonly app: AppBase,
        private readonly settings: EmitterSettings
    ) {}

    get largestSize(): number {
        return this.size[0] * (1 + this.size[1]) * this.graphs.largestScale;
    }

    /** How the GPU must blend. Only a colour map can be premultiplied already. */
    get blendType(): number {
        const { blendType, additivity } = this.settings;
        if (blendType === BLEND_NORMAL && additivity > 0) {
            return BLEND_PREMULTIPLIED;
        }
        return blendType === BLEND_PREMULTIPLIED && !this.map ? BLEND_NORMAL : blendType;
    }

    update(): void {
        const { settings, color, size } = this;
        const map = loadedResource(this.app, settings.colorMap);
        this.map = map instanceof Texture ? map : null;
        // A texture cannot be made while a camera is rendering.
        this.cloud = settings.sprite === 'cloud' ? cloudTexture(this.app) : null;
        this.graphs.update(settings);
        linear.linear(settings.color).mulScalar(settings.intensity).toArray(color);
        color[3] = settings.color.a * settings.opacity;
        size[0] = settings.particleSize;
        size[1] = settings.sizeVariation;
        this.updateFlipbook();
    }

    /** Whether a drawable should write depth. Without, the near parts of a mesh would not hide the far ones. */
    writesDepth({ solid }: ParticleDrawable): boolean {
        const { blendType, depthWrite } = this.settings;
        return depthWrite || blendType === BLEND_NONE || (solid && blendType === BLEND_NORMAL);
    }

    bind(drawable: ParticleDrawable): void {
        const { sprite, sizeVariation, useFog, useTonemap } = this.settings;
        const builtIn = this.map || drawable.solid ? null : sprite;
        const map = builtIn === 'cloud' ? this.cloud : this.map;
        if (map) {
            drawable.setParameter('drawMap', map);
            drawable.setDefine('{DRAW_MAP_DECODE}', ChunkUtils.decodeFunc(map.encoding));
        }
        drawable.setSwitch('DRAW_MAP', map !== null);
        drawable.setSwitch('DRAW_FOG', useFog);
        drawable.setSwitch('DRAW_TONE_MAP', useTonemap);
        drawable.setSwitch('spriteIsDroplet', builtIn === 'droplet');
        drawable.setSwitch('spriteIsGlow', builtIn === 'glow');
        drawable.setSwitch('lookSizeVaries', sizeVariation > 0);
        drawable.setSwitch('lookIsAnimated', this.map !== null && this.tiles[0] * this.tiles[1] > 1);
        drawable.setParameter('lookColor', this.color);
        drawable.setParameter('lookSize', this.size);
        drawable.setParameter('lookTiles', this.tiles);
        drawable.setParameter('lookFrames', this.frames);
        this.graphs.bind(drawable);
        this.bindBlending(drawable);
    }

    private bindBlending(drawable: ParticleDrawable): void {
        const { blendType } = this;
        const neutral = NEUTRAL_COLORS.get(blendType);
        const additivity = this.settings.blendType === BLEND_NORMAL ? this.settings.additivity : 0;
        drawable.setSwitch('DRAW_CUT_OUT', this.writesDepth(drawable));
        drawable.setSwitch('spriteIsPremultiplied', blendType === BLEND_PREMULTIPLIED && additivity === 0);
        drawable.setSwitch('spriteIsPartlyAdditive', additivity > 0);
        drawable.setSwitch('spriteIsOpaque', blendType === BLEND_NONE);
        drawable.setSwitch('spriteBlendsByColor', neutral !== undefined);
        drawable.setParameter('spriteNeutral', neutral ?? 0);
        drawable.setParameter('drawCutOff', blendType === BLEND_NONE ? OPAQUE_CUT_OFF : BLENDED_CUT_OFF);
        drawable.setParameter(
            'spriteSolidity',
            neutral === 0 || blendType === BLEND_ADDITIVEALPHA ? 0 : 1 - additivity
        );
    }

    private updateFlipbook(): void {
        const { settings, tiles, frames } = this;
        const [start, animations] = [Math.floor(settings.animStartFrame), Math.floor(settings.animNumAnimations)];
        tiles[0] = Math.floor(settings.animTilesX);
        tiles[1] = Math.floor(settings.animTilesY);
        const length = Math.max(Math.floor(settings.animNumFrames || (tiles[0] * tiles[1] - start) / animations), 1);
        tiles[2] = start + (settings.randomizeAnimIndex ? 0 : length * Math.floor(settings.animIndex));
        tiles[3] = settings.randomizeAnimIndex ? animations : 0;
        frames[0] = length;
        frames[1] = length * settings.animSpeed;
        frames[2] = settings.animLoop ? frames[1] : length - 1;
    }
}
