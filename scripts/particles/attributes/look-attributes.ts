import { Color, Script } from 'playcanvas';
import type { Asset, Texture } from 'playcanvas';

/** How a GpuParticleEmitter's particles are drawn. */
export abstract class LookAttributes extends Script {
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
}
