import type { GraphicsDevice } from 'playcanvas';

import { GpuArray, fieldBindings } from '../../gpu/gpu-array.js';
import type { ShaderModule } from '../../gpu/shader-module.js';

import type { LatticeKernels } from './lattice-kernels.js';

/** Steps by which the phase of the dither advances, so that it covers 0 to 1 evenly. */
const GOLDEN_RATIO = 0.618033988749895;

const FIELDS = ['stateNextLow[4]', 'stateNextHigh[3]'];

/** The radiance along each link of some nodes: see shaders/light/state.wgsl. */
export class LatticeState {
    current: GpuArray;

    private next: GpuArray;
    private readonly names: string[];
    private phase = 0;

    constructor(
        device: GraphicsDevice,
        private readonly kernels: LatticeKernels,
        nodes: number
    ) {
        this.current = new GpuArray(device, FIELDS, nodes, false);
        this.next = new GpuArray(device, FIELDS, nodes, false);
        this.names = fieldBindings(device, ['stateLow[4]', 'stateHigh[3]']);
    }

    bind(): void {
        this.current.bind(this.kernels, this.names);
    }

    /** Replaces it by what a shader makes of it. */
    update(shader: ShaderModule): void {
        const { kernels, current, next } = this;
        this.phase = (this.phase + GOLDEN_RATIO) % 1;
        kernels.setParameter('statePhase', this.phase);
        this.bind();
        kernels.run(shader, next, 0, next.length);
        this.current = next;
        this.next = current;
    }

    destroy(): void {
        this.current.destroy();
        this.next.destroy();
    }
}
