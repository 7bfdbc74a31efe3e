import coarsenShader from '#shaders/light/coarsen.wgsl';
import gainShader from '#shaders/light/gain.wgsl';
import leapShader from '#shaders/light/leap.wgsl';
import resolveShader from '#shaders/light/resolve.wgsl';
import transportShader from '#shaders/light/transport.wgsl';

import { GpuArray, fieldBindings } from '../../gpu/gpu-array.js';
import type { ShaderModule } from '../../gpu/shader-module.js';
import { COARSE_STRIDE } from '../light-layout.js';

import { LatticeState } from './lattice-state.js';
import type { Lattice } from './lattice.js';

/** With fewer cells than this along its longest side, a lattice settles soon enough, and a coarse one says too little. */
const LEAST_RESOLUTION = 20;

const FINE_NAMES = ['fineShape', 'fineBorder', 'fineWalls', 'fineMedium'];

/**
 * A copy of a transport lattice with a 64th of its nodes, which light crosses in a quarter of the steps. When the lamps
 * change, it finds by what factor the light will change, and the fine lattice leaps there. The fine steps that follow
 * mend what it got wrong, so it has no part in the steady state.
 */
export class CoarseLattice {
    static suits({ diffuses, frame }: Lattice): boolean {
        return !diffuses && frame.resolution >= LEAST_RESOLUTION && Math.min(...frame.dimensions) > COARSE_STRIDE;
    }

    private readonly dimensions: Float32Array;
    private readonly state: LatticeState;

    /** What a step reads beside the state; the light before and after a change; and the ratio of the two. */
    private readonly arrays: Record<'scene' | 'before' | 'after' | 'gain', GpuArray>;
    private readonly cubeNames: string[][];

    /** It borrows the fine lattice's kernels, and leaves them bound to that. */
    constructor(private readonly fine: Lattice) {
        const { device } = fine;
        this.dimensions = Float32Array.from(fine.frame.dimensions, (side) => Math.ceil(side / COARSE_STRIDE));
        const nodes = this.dimensions.reduce((count, side) => count * side);
        const create = (...fields: string[]): GpuArray => new GpuArray(device, fields, nodes, false);
        this.state = new LatticeState(device, fine.kernels, nodes);
        this.arrays = {
            scene: create('latticeShape', 'latticeBorder', 'latticeWalls', 'latticeMedium'),
            before: create('cubesOut[2]'),
            after: create('cubesOut[2]'),
            gain: create('latticeGain[2]')
        };
        this.cubeNames = ['gainBefore[2]', 'cubesIn[2]'].map((field) => fieldBindings(device, [field]));
    }

    /** Takes the fine lattice's links, walls, border and fog as they are now. */
    follow(): void {
        this.fine.bindScene(FINE_NAMES);
        this.run(coarsenShader, this.arrays.scene);
        this.fine.bind();
    }

    /** @param resolved - Takes the light after the steps. */
    advance(steps: number, resolved?: GpuArray): void {
        const { kernels } = this.fine;
        kernels.setParameter('latticeDimensions', this.dimensions);
        this.arrays.scene.bind(kernels);
        for (let step = 0; step < steps; step++) {
            this.state.update(transportShader);
        }
        if (resolved) {
            this.state.bind();
            this.run(resolveShader, resolved);
        }
        this.fine.bind();
    }

    /** Follows a change of the lamps for some steps, and changes the fine lattice's light to match. */
    leap(steps: number): void {
        const { before, after, gain } = this.arrays;
        const { kernels, state } = this.fine;
        this.advance(0, before);
        this.follow();
        this.advance(steps, after);
        before.bind(kernels, this.cubeNames[0]);
        after.bind(kernels, this.cubeNames[1]);
        this.run(gainShader, gain);
        state.update(leapShader);
    }

    destroy(): void {
        this.state.destroy();
        Object.values(this.arrays).forEach((array) => array.destroy());
    }

    private run(shader: ShaderModule, output: GpuArray): void {
        this.fine.kernels.run(shader, output, 0, output.length);
    }
}
