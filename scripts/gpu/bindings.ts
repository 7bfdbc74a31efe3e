import type { StorageBuffer, Texture } from 'playcanvas';

export type Binding = number | Float32Array | Texture | StorageBuffer;

/** Takes a shader's inputs by name: a Kernel, or a material. */
export interface BindingTarget {
    setParameter(name: string, value: Binding): void;
}
