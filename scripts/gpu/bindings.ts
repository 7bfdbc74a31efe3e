import type { GraphicsDevice, StorageBuffer, Texture } from 'playcanvas';

export type Binding = number | Float32Array | Texture | StorageBuffer;

/** Takes a shader's inputs by name: a Kernel, or a material. */
export interface BindingTarget {
    setParameter(name: string, value: Binding): void;
}

/** Gives its inputs to every shader on a device. */
export function globalTarget({ scope }: GraphicsDevice): BindingTarget {
    return { setParameter: (name, value) => scope.resolve(name).setValue(value) };
}
