import type { Entity } from 'playcanvas';

import { LookAttributes } from './look-attributes.js';

/** What a GpuParticleEmitter's particles leave on the surfaces that they hit. */
export abstract class CoverageAttributes extends LookAttributes {
    /**
     * Entities on whose meshes, and those under them, hits leave a lasting coat of the particles' colour.
     *
     * @attribute
     * @title COAT · coverage
     * @type {Entity[]}
     * @visibleif {collide}
     */
    coverage: Entity[] = [];

    /**
     * The width of the spot that one hit leaves, in world units.
     *
     * @attribute
     * @type {number}
     * @range [0.001]
     * @precision 3
     * @step 0.005
     * @visibleif {collide && coverage.length > 0}
     */
    coverageSize = 0.06;

    /**
     * The opacity that one hit adds in the middle of its spot, from 0 to 1; from 0.5 up, a place counts as covered.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @precision 3
     * @step 0.005
     * @visibleif {collide && coverage.length > 0}
     */
    coverageOpacity = 0.25;

    /**
     * How glossy the coat is, from 0 to 1.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     * @visibleif {collide && coverage.length > 0}
     */
    coverageGloss = 0.5;
}
