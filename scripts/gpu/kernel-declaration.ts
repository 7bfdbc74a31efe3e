import type { Binding } from './bindings.js';
import type { GpuArray } from './gpu-array.js';
import type { ShaderModule } from './shader-module.js';

/** What a kernel is, whichever back end runs it. An invocation writes only its own element of the output. */
export interface KernelDeclaration {
    /** Defines `fn kernelMain(index: u32)`. */
    readonly main: ShaderModule;

    /**
     * Defines `fn kernelSieve(index: u32) -> bool`, which finishes an element and returns true, or writes nothing and
     * returns false. `main` then runs on the unfinished elements alone, so that a few hard cases do not hold up the
     * threads beside them. `main` must be able to finish any element by itself.
     */
    readonly sieve?: ShaderModule;

    /** Whether it reads its own element, and keeps what it does not write. */
    readonly updates?: boolean;

    /**
     * Arrays as long as the output, which `main` may write and a sieve may not. Their other elements become undefined.
     * With the output, they may have four fields.
     */
    readonly notes?: readonly GpuArray[];
}

export interface KernelBackend {
    run(inputs: ReadonlyMap<string, Binding>, first: number, count: number, cost: number): void;
    destroy(): void;
}
