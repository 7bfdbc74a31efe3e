import type { Binding, BindingTarget } from './bindings.js';
import type { GpuArray } from './gpu-array.js';
import { inlineSieveIfSmall } from './inline-sieve.js';
import type { KernelDeclaration } from './kernel-declaration.js';
import { Kernel } from './kernel.js';
import { ShaderSwitches } from './shader-switches.js';

/** Takes a shader's inputs and its switches: a SwitchedKernel, or a material. */
export interface SwitchedTarget extends BindingTarget {
    setSwitch(name: string, on: boolean): void;
}

/**
 * A Kernel that is compiled once for each setting of its switches, so that what is off is not in the program.
 *
 * @example
 * const kernel = new SwitchedKernel('Fly', state, { main: flyShader, updates: true });
 * kernel.setSwitch('forceHasTurbulence', true);
 * kernel.run(0, state.length);
 */
export class SwitchedKernel implements SwitchedTarget {
    private readonly switches = new ShaderSwitches();
    private readonly inputs = new Map<string, Binding>();
    private readonly variants = new Map<string, Kernel>();

    constructor(
        private readonly name: string,
        private readonly output: GpuArray,
        private readonly declaration: KernelDeclaration
    ) {}

    setSwitch(name: string, on: boolean): void {
        this.switches.set(name, on);
    }

    setParameter(name: string, value: Binding): void {
        this.inputs.set(name, value);
    }

    run(first: number, count: number, cost = 1): void {
        const kernel = this.variants.get(this.switches.key) ?? this.compile();
        this.inputs.forEach((value, name) => kernel.setParameter(name, value));
        kernel.run(first, count, cost);
    }

    destroy(): void {
        this.variants.forEach((kernel) => kernel.destroy());
    }

    private compile(): Kernel {
        const { switches } = this;
        const declaration = inlineSieveIfSmall(this.declaration, this.output);
        const kernel = new Kernel(this.name, this.output, {
            ...declaration,
            main: switches.apply(declaration.main),
            sieve: declaration.sieve && switches.apply(declaration.sieve)
        });
        this.variants.set(switches.key, kernel);
        return kernel;
    }
}
