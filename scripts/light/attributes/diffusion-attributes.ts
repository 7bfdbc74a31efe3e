import { Vec3 } from 'playcanvas';

import { FogAttributes } from './fog-attributes.js';

/** @enum {string} */
export const DiffusionCells = {
    Isotropic: 'isotropic',
    Anisotropic: 'anisotropic',
    SolidOrAir: 'solidOrAir',
    MeanPlane: 'meanPlane'
} as const;

/** The attributes of LbmLightVolume that only the diffusion model reads. */
export abstract class DiffusionAttributes extends FogAttributes {
    /**
     * What a cell does with light: all alike, evenly or by the anisotropy; or, if it holds a triangle, as a solid or as a plane.
     *
     * @attribute
     * @type {DiffusionCells}
     * @visibleif {model === 'diffusion'}
     */
    cells: (typeof DiffusionCells)[keyof typeof DiffusionCells] = DiffusionCells.SolidOrAir;

    /**
     * The share of red, green and blue light that a cell of air scatters, from 0 to 1.
     *
     * @attribute
     * @type {Vec3}
     * @range [0, 1]
     * @step 0.01
     * @visibleif {model === 'diffusion'}
     */
    scattering = new Vec3(0.25, 0.25, 0.25);

    /**
     * The share of red, green and blue light that a cell of air absorbs, from 0 to 1.
     *
     * @attribute
     * @type {Vec3}
     * @range [0, 1]
     * @step 0.01
     * @visibleif {model === 'diffusion'}
     */
    absorption = new Vec3(0.01, 0.01, 0.01);

    /**
     * The mean cosine of the angle by which air turns red, green and blue light, from -0.5 to 1.
     *
     * @attribute
     * @type {Vec3}
     * @range [-0.5, 1]
     * @step 0.01
     * @visibleif {model === 'diffusion' && cells !== 'isotropic'}
     */
    anisotropy = new Vec3(0, 0, 0);

    /**
     * The share of light that a solid cell stops, to scatter or absorb it by its colour.
     *
     * @attribute
     * @type {number}
     * @range [0.01, 1]
     * @visibleif {model === 'diffusion' && cells === 'solidOrAir'}
     */
    solidExtinction = 1;

    /**
     * Gives absorbed light back a step later, as the published method does, so that absorption slows light but never tints it.
     *
     * @attribute
     * @type {boolean}
     * @visibleif {model === 'diffusion'}
     */
    parkAbsorbed = false;

    /**
     * The published blend k: surfaces get this share of the direct light, and the rest from their cell's intensity.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @visibleif {model === 'diffusion'}
     */
    directBlend = 0.5;
}
