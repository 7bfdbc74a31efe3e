import { Vec3 } from 'playcanvas';
import type { Asset } from 'playcanvas';

import { DiffusionAttributes } from './diffusion-attributes.js';

/** @enum {string} */
export const LightModel = {
    Transport: 'transport',
    Diffusion: 'diffusion'
} as const;

/** @enum {string} */
export const LightReadOut = {
    LeakFree: 'leakFree',
    Fast: 'fast'
} as const;

/**
 * The attributes of LbmLightVolume that set its box, its budget and its model. The Editor lists a class's attributes
 * before those that it inherits, so the others are its ancestors.
 */
export abstract class SolverAttributes extends DiffusionAttributes {
    /**
     * The box's size in world units, centred on the entity and turned with it; zero fits it to the scene.
     *
     * @attribute
     * @type {Vec3}
     * @range [0]
     */
    size = new Vec3(0, 0, 0);

    /**
     * How many cells lie along the longest side, from 8 to 128; 0 chooses enough for a doorway of 0.8 units.
     *
     * @attribute
     * @type {number}
     * @range [0, 128]
     * @precision 0
     */
    resolution = 0;

    /**
     * The most GPU memory, in megabytes, that a chosen resolution may take.
     *
     * @attribute
     * @type {number}
     * @range [4, 1024]
     * @precision 0
     * @visibleif {resolution === 0}
     */
    memoryBudget = 128;

    /**
     * Multiplies the light that the volume gives to materials and fog; 1 is physically right.
     *
     * @attribute
     * @type {number}
     * @range [0, 8]
     */
    intensity = 1;

    /**
     * How materials read the lattice: without leaks, or in half the texture reads for phones, with some leaks at thin walls.
     *
     * @attribute
     * @type {LightReadOut}
     */
    readOut: (typeof LightReadOut)[keyof typeof LightReadOut] = LightReadOut.LeakFree;

    /**
     * A file from saveBake(), which lights the scene at once and is where solving starts from.
     *
     * @attribute
     * @type {Asset}
     * @resource binary
     */
    bake: Asset | null = null;

    /**
     * Follows the scene; while off, the volume only shades, with its bake or the light that it has.
     *
     * @attribute
     * @title SOLVER · solve
     * @type {boolean}
     */
    solve = true;

    /**
     * How many lattice steps each frame takes until the light settles; a step moves light by one cell.
     *
     * @attribute
     * @type {number}
     * @range [0, 64]
     * @precision 0
     * @visibleif {solve}
     */
    stepsPerFrame = 4;

    /**
     * The largest share that a surface reflects while anything gives light, since a closed white room would brighten for ever.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @visibleif {solve}
     */
    maxAlbedo = 0.9;

    /**
     * Transport suits rooms and landscapes; diffusion, the published method, suits clouds, foliage and tissue.
     *
     * @attribute
     * @title METHOD · model
     * @type {LightModel}
     */
    model: (typeof LightModel)[keyof typeof LightModel] = LightModel.Transport;
}
