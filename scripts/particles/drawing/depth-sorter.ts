import type { GraphNode, GraphicsDevice } from 'playcanvas';

import keysShader from '#shaders/particles/drawing/sort-keys.wgsl';
import mergeShader from '#shaders/particles/drawing/sort-merge.wgsl';

import type { Binding } from '../../gpu/bindings.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { Kernel } from '../../gpu/kernel.js';
import { SwitchedKernel } from '../../gpu/switched-kernel.js';

const ITEMS_PER_ELEMENT = 4;

/** Sorts particles by their depth from a camera, exactly: a merge sort, with one pass for each doubling of the runs. */
export class DepthSorter {
    /** Bind thinning.wgsl to this before a sort. */
    readonly keys: SwitchedKernel;

    private readonly arrays: GpuArray[];
    private readonly merges: Kernel[];
    private readonly eye = new Float32Array(3);
    private readonly forward = new Float32Array(3);

    constructor(device: GraphicsDevice, capacity: number) {
        const length = Math.ceil(capacity / ITEMS_PER_ELEMENT);
        this.arrays = [0, 1].map(() => new GpuArray(device, ['sortedKeys', 'sortedRanks'], length));
        this.keys = new SwitchedKernel('SortParticles', this.arrays[0], { main: keysShader });
        this.merges = this.arrays.map((array) => new Kernel('SortParticles', array, { main: mergeShader }));
    }

    /** Gives the ranks by age of the first `count` drawn particles: the furthest first, and the dead last. */
    sort(count: number, camera: GraphNode): Binding {
        const { keys, arrays, merges } = this;
        const elements = Math.ceil(count / ITEMS_PER_ELEMENT);
        keys.setParameter('sortEye', camera.getPosition().toArray(this.eye) as Float32Array);
        keys.setParameter('sortForward', camera.forward.toArray(this.forward) as Float32Array);
        keys.run(0, elements);

        let latest = 0;
        for (let run = ITEMS_PER_ELEMENT; run < count; run *= 2) {
            const { resources } = arrays[latest];
            latest = 1 - latest;
            merges[latest].setParameter('sortKeys', resources[0]);
            merges[latest].setParameter('sortRanks', resources[1]);
            merges[latest].setParameter('sortRun', run);
            merges[latest].setParameter('sortTotal', ITEMS_PER_ELEMENT * elements);
            merges[latest].run(0, elements);
        }
        return arrays[latest].resources[1];
    }

    destroy(): void {
        [this.keys, ...this.merges, ...this.arrays].forEach((part) => part.destroy());
    }
}
