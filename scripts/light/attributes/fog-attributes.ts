import { Color } from 'playcanvas';
import type { Asset, Entity, Texture } from 'playcanvas';

import { DebugAttributes } from './debug-attributes.js';

/** @enum {string} */
export const MediumShape = {
    Box: 'box',
    Sphere: 'sphere'
} as const;

/**
 * A body of smoke or fog.
 *
 * @interface
 * @example
 * volume.media = [{ entity: campfireSmoke, shape: 'sphere', density: 2 }];
 */
export class LightMedium {
    /**
     * Places, turns and scales a shape one unit across; it counts while this is enabled.
     *
     * @attribute
     * @type {Entity}
     */
    entity: Entity | null = null;

    /**
     * Its shape.
     *
     * @attribute
     * @type {MediumShape}
     */
    shape?: (typeof MediumShape)[keyof typeof MediumShape] = MediumShape.Box;

    /**
     * Its extinction, for each world unit: at 1, a unit of it lets 37% of a beam through.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.05
     */
    density?: number = 1;

    /**
     * The share of the light that it stops which it scatters; it absorbs the rest.
     *
     * @attribute
     * @type {Color}
     */
    color?: Color = new Color(0.9, 0.9, 0.9);

    /**
     * The share of its radius over which it thins out.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     */
    softness?: number = 0.25;

    /**
     * A 3D texture across its box, whose red channel multiplies the density.
     *
     * @attribute
     * @type {Asset}
     * @resource texture
     */
    texture?: Asset | Texture | null = null;
}

/** The attributes of LbmLightVolume that put fog and smoke in it. */
export abstract class FogAttributes extends DebugAttributes {
    /**
     * The extinction of fog that fills the box, for each world unit.
     *
     * @attribute
     * @title FOG · fogDensity
     * @type {number}
     * @range [0, 2]
     * @precision 3
     */
    fogDensity = 0;

    /**
     * The share of the light that this fog stops which it scatters; it absorbs the rest.
     *
     * @attribute
     * @type {Color}
     * @visibleif {fogDensity > 0}
     */
    fogColor = new Color(1, 1, 1);

    /**
     * Bodies of smoke or fog, which add to that.
     *
     * @attribute
     * @type {LightMedium[]}
     */
    media: LightMedium[] = [];

    /**
     * The mean cosine of the angle by which fog and smoke turn light, from -0.5 to 0.95; a high one gives tight halos.
     *
     * @attribute
     * @type {number}
     * @range [-0.5, 0.95]
     * @visibleif {fogDensity > 0 || media.length > 0}
     */
    fogAnisotropy = 0.3;

    /**
     * How many samples of the fog a pixel takes, at most.
     *
     * @attribute
     * @type {number}
     * @range [1, 128]
     * @precision 0
     * @visibleif {fogDensity > 0 || media.length > 0}
     */
    fogSteps = 24;
}
