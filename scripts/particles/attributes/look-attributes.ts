import { Color } from 'playcanvas';
import type { Curve, CurveSet } from 'playcanvas';

import { SpriteAttributes } from './sprite-attributes.js';

// The values of these two are the engine's BLEND_ and PARTICLESORT_ constants. The Editor's parser needs literals.

/** @enum {number} */
export const BlendType = {
    Alpha: 2,
    Additive: 1,
    AdditiveAlpha: 6,
    Premultiplied: 4,
    Screen: 8,
    Multiply: 5,
    Multiply2x: 7,
    Subtractive: 0,
    Min: 9,
    Max: 10,
    Opaque: 3
} as const;

/** @enum {number} */
export const SortMode = {
    None: 0,
    Distance: 1,
    NewerFirst: 2,
    OlderFirst: 3
} as const;

/** The size and colour of a GpuParticleEmitter's particles, and how they join the rest of the picture. */
export abstract class LookAttributes extends SpriteAttributes {
    /**
     * The width of a particle as it is drawn, in world units.
     *
     * @attribute
     * @title LOOK · particleSize
     * @type {number}
     * @range [0]
     * @precision 3
     * @step 0.005
     */
    particleSize = 0.018;

    /**
     * How much smaller or larger a particle may be, as a share of the size.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     */
    sizeVariation = 0;

    /**
     * Multiplies the size, from birth at 0 to death at 1.
     *
     * @attribute
     * @type {Curve}
     */
    scaleGraph?: Curve | null;

    /**
     * The colour that tints every particle.
     *
     * @attribute
     * @type {Color}
     */
    color: Color = new Color(0.85, 0.93, 1);

    /**
     * Multiplies the colour, from birth at 0 to death at 1.
     *
     * @attribute
     * @type {Curve}
     * @color rgb
     */
    colorGraph?: CurveSet | null;

    /**
     * A second colour graph; each particle then has its own blend of the two.
     *
     * @attribute
     * @type {Curve}
     * @color rgb
     */
    colorGraph2?: CurveSet | null;

    /**
     * Multiplies the colour in linear space; above 1, particles can bloom.
     *
     * @attribute
     * @type {number}
     * @range [0, 100]
     * @step 0.1
     */
    intensity = 1;

    /**
     * How opaque a particle is, from 0 to 1.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     */
    opacity = 0.8;

    /**
     * Multiplies the opacity, from birth at 0 to death at 1; without one, a particle fades in its last fifth.
     *
     * @attribute
     * @type {Curve}
     */
    alphaGraph?: Curve | null;

    /**
     * How particles are mixed with what is behind them.
     *
     * @attribute
     * @title DRAWING · blendType
     * @type {BlendType}
     */
    blendType: number = BlendType.Alpha;

    /**
     * The share of the background that still shows through alpha-blended particles, as through flames; 1 is additive.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     * @visibleif {blendType === 2}
     */
    additivity = 0;

    /**
     * The order of drawing: by default the oldest first, so the young are on top; by distance, sorted on the GPU for each camera.
     *
     * @attribute
     * @type {SortMode}
     */
    sort: number = SortMode.None;

    /**
     * Whether particles hide what is drawn behind them later, as opaque ones and alpha-blended meshes always do.
     *
     * @attribute
     * @type {boolean}
     * @visibleif {blendType !== 3}
     */
    depthWrite = false;

    /**
     * A particle fades out within this distance in front of a surface, in world units; 0 leaves a hard edge.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.05
     */
    depthSoftening = 0;

    /**
     * Whether the scene's lights, ambient light and LbmLightVolumes light the particles.
     *
     * @attribute
     * @type {boolean}
     */
    lighting = false;

    /**
     * Whether the scene's fog covers the particles.
     *
     * @attribute
     * @type {boolean}
     */
    useFog = true;

    /**
     * Whether the camera's tone mapping applies to the particles.
     *
     * @attribute
     * @type {boolean}
     */
    useTonemap = true;

    /**
     * The names of the layers to draw in; World if there are none.
     *
     * @attribute
     * @type {string[]}
     */
    layers: (string | number)[] = [];

    /**
     * The share of the particles that is drawn; all of them are still simulated and counted.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.05
     */
    quality = 1;
}
