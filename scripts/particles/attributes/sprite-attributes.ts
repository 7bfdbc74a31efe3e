import { Script } from 'playcanvas';
import type { Asset, Mesh, Texture } from 'playcanvas';

/** @enum {string} */
export const Sprite = {
    Droplet: 'droplet',
    Glow: 'glow',
    Cloud: 'cloud'
} as const;

/** The picture or the mesh of one of a GpuParticleEmitter's particles, and how it is turned. */
export abstract class SpriteAttributes extends Script {
    /**
     * The picture of one particle, with alpha, or a flipbook of them.
     *
     * @attribute
     * @title PICTURE · colorMap
     * @type {Asset}
     * @resource texture
     */
    colorMap: Asset | Texture | null = null;

    /**
     * A mesh to draw in place of a picture, scaled by the particle size.
     *
     * @attribute
     * @type {Asset}
     * @resource render
     */
    renderAsset: Asset | Mesh | null = null;

    /**
     * The built-in picture of a particle, which is used when there is no colour map.
     *
     * @attribute
     * @type {Sprite}
     * @visibleif {!colorMap && (!renderAsset || trailLength > 0)}
     */
    sprite: (typeof Sprite)[keyof typeof Sprite] = Sprite.Droplet;

    /**
     * How many columns the colour map's flipbook has.
     *
     * @attribute
     * @type {number}
     * @range [1, 64]
     * @precision 0
     * @visibleif {colorMap}
     */
    animTilesX = 1;

    /**
     * How many rows the colour map's flipbook has; it is read from the top left.
     *
     * @attribute
     * @type {number}
     * @range [1, 64]
     * @precision 0
     * @visibleif {colorMap}
     */
    animTilesY = 1;

    /**
     * The tile at which the first animation starts, counted from 0.
     *
     * @attribute
     * @type {number}
     * @range [0, 4095]
     * @precision 0
     * @step 1
     * @visibleif {colorMap && (animTilesX > 1 || animTilesY > 1)}
     */
    animStartFrame = 0;

    /**
     * How many tiles one animation has; 0 shares them all out.
     *
     * @attribute
     * @type {number}
     * @range [0, 4096]
     * @precision 0
     * @step 1
     * @visibleif {colorMap && (animTilesX > 1 || animTilesY > 1)}
     */
    animNumFrames = 0;

    /**
     * How many animations follow one another in the flipbook.
     *
     * @attribute
     * @type {number}
     * @range [1, 64]
     * @precision 0
     * @step 1
     * @visibleif {colorMap && (animTilesX > 1 || animTilesY > 1)}
     */
    animNumAnimations = 1;

    /**
     * The animation that is played, counted from 0.
     *
     * @attribute
     * @type {number}
     * @range [0, 63]
     * @precision 0
     * @step 1
     * @visibleif {colorMap && (animTilesX > 1 || animTilesY > 1) && !randomizeAnimIndex}
     */
    animIndex = 0;

    /**
     * Whether each particle plays an animation chosen at random instead.
     *
     * @attribute
     * @type {boolean}
     * @visibleif {colorMap && (animTilesX > 1 || animTilesY > 1)}
     */
    randomizeAnimIndex = false;

    /**
     * How many times the animation is played in a life.
     *
     * @attribute
     * @type {number}
     * @range [0, 100]
     * @step 0.1
     * @visibleif {colorMap && (animTilesX > 1 || animTilesY > 1)}
     */
    animSpeed = 1;

    /**
     * Whether the animation starts again when it ends; if not, it holds its last frame.
     *
     * @attribute
     * @type {boolean}
     * @visibleif {colorMap && (animTilesX > 1 || animTilesY > 1)}
     */
    animLoop = true;

    /**
     * How far a newborn particle is turned anticlockwise, in degrees; a mesh turns about a random axis.
     *
     * @attribute
     * @title ROTATION · startAngle
     * @type {number}
     * @range [-180, 180]
     * @precision 1
     */
    startAngle = 0;

    /**
     * How much less or more it may be turned, in degrees.
     *
     * @attribute
     * @type {number}
     * @range [0, 180]
     * @precision 1
     */
    startAngleSpread = 0;

    /**
     * How fast a particle turns until it comes to rest, in degrees a second.
     *
     * @attribute
     * @type {number}
     * @range [-3600, 3600]
     * @precision 1
     * @step 5
     */
    spin = 0;

    /**
     * How much slower or faster it may turn, in degrees a second.
     *
     * @attribute
     * @type {number}
     * @range [0, 3600]
     * @precision 1
     * @step 5
     */
    spinSpread = 0;

    /**
     * Whether the top of the picture, or the mesh's forward axis, points the way that the particle moves.
     *
     * @attribute
     * @type {boolean}
     */
    alignToMotion = false;

    /**
     * Draws a particle out behind itself by as far as it moves in this time, in seconds.
     *
     * @attribute
     * @title STREAKS · stretch
     * @type {number}
     * @range [0, 2]
     * @precision 3
     * @step 0.005
     */
    stretch = 0;

    /**
     * How much of its path a particle leaves behind as a ribbon, in seconds.
     *
     * @attribute
     * @type {number}
     * @range [0, 10]
     * @step 0.05
     */
    trailLength = 0;

    /**
     * How many straight pieces a trail has; each takes 16 bytes a particle.
     *
     * @attribute
     * @type {number}
     * @range [1, 30]
     * @precision 0
     * @visibleif {trailLength > 0}
     */
    trailSegments = 8;

    /**
     * The width of a trail at its head, as a share of the particle's.
     *
     * @attribute
     * @type {number}
     * @range [0, 4]
     * @step 0.05
     * @visibleif {trailLength > 0}
     */
    trailWidth = 1;
}
