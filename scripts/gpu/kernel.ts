import type { Binding, BindingTarget } from './bindings.js';
import { ComputeBackend } from './compute-backend.js';
import { FragmentBackend } from './fragment-backend.js';
import type { GpuArray } from './gpu-array.js';
import { inlineSieveIfSmall } from './inline-sieve.js';
import type { KernelBackend, KernelDeclaration } from './kernel-declaration.js';

/**
 * Runs a WGSL function for each element of an array: as compute on WebGPU, as a fragment pass on WebGL2.
 *
 * @example
 * const kernel = new Kernel('Scale', output, { main: scaleShader, updates: true });
 * kernel.setParameter('scaleFactor', 2);
 * kernel.run(0, output.length);
 */
export class Kernel implements BindingTarget {
    private readonly inputs = new Map<string, Binding>();
    private readonly backend: KernelBackend;

    constructor(
        name: string,
        private readonly output: GpuArray,
        declaration: KernelDeclaration
    ) {
        const Backend = output.device.isWebGPU ? ComputeBackend : FragmentBackend;
        this.backend = new Backend(`Gridwork${name}`, output, inlineSieveIfSmall(declaration, output));
    }

    setParameter(name: string, value: Binding): void {
        this.inputs.set(name, value);
    }

    /**
     * Records a run over `count` elements from `first` on, wrapping round the end of the array. An update or a
     * sieve leaves the other elements undefined; any other run leaves them alone.
     *
     * @param cost - About how many segments an element traces, if more than one. A long run is cut into jobs by it.
     */
    run(first: number, count: number, cost = 1): void {
        // The debug engine takes a target on a lost context for a fault.
        if (count > 0 && !this.output.device.isContextLost()) {
            this.output.bind(this);
            this.backend.run(this.inputs, first, count, cost);
        }
    }

    destroy(): void {
        this.backend.destroy();
    }
}
