import { BUFFERUSAGE_COPY_SRC, StorageBuffer, math } from 'playcanvas';
import type { GraphicsDevice, Texture } from 'playcanvas';

import { createArrayTexture, maxTextureArrayLength } from './array-texture.js';
import type { BindingTarget } from './bindings.js';
import { TEXEL_ROW_LENGTH, TILE_SIDE } from './texel-layout.js';

export const WORKGROUP_SIZE = 128;

const ELEMENT_BYTES = 16;

/**
 * An array that kernels write: storage buffers on WebGPU, render textures on WebGL2. Each field is one `vec4u` an
 * element and has a binding to itself, so a wide element never outgrows the device's largest binding.
 */
export class GpuArray {
    static maxLength(device: GraphicsDevice): number {
        if (!device.isWebGPU) {
            return maxTextureArrayLength(device);
        }
        const { limits } = device as unknown as { limits: GPUSupportedLimits };
        const bytes = Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize);
        return Math.min(Math.floor(bytes / ELEMENT_BYTES), limits.maxComputeWorkgroupsPerDimension * WORKGROUP_SIZE);
    }

    /** The current contents, field by field. */
    resources: (StorageBuffer | Texture)[];

    private spare: Texture[] | null = null;

    /** @param fields - The names of its `array<vec4u>`s in shaders; at most three, as WebGL2 has four draw buffers and a sieve takes one. */
    constructor(
        readonly device: GraphicsDevice,
        readonly fields: readonly string[],
        readonly length: number
    ) {
        this.resources = device.isWebGPU ? fields.map((name) => this.createBuffer(name)) : this.createTextures();
    }

    bind(target: BindingTarget): void {
        for (let i = 0; i < this.fields.length; i++) {
            target.setParameter(this.fields[i], this.resources[i]);
        }
    }

    /** A fragment pass cannot read what it writes, so WebGL2 has a second set of textures. */
    get spareTextures(): Texture[] {
        return (this.spare ??= this.createTextures());
    }

    swapTextures(): void {
        const previous = this.resources as Texture[];
        this.resources = this.spareTextures;
        this.spare = previous;
    }

    /** Four words for each of `count` elements, as the work recorded so far leaves them. Never blocks. */
    async read(field: number, first: number, count: number): Promise<Uint32Array> {
        const resource = this.resources[field];
        if (resource instanceof StorageBuffer) {
            const words = new Uint32Array(4 * count);
            await resource.read(first * ELEMENT_BYTES, words.byteLength, words, true);
            return words;
        }
        const top = Math.floor(first / TEXEL_ROW_LENGTH);
        const rows = Math.ceil((first + count) / TEXEL_ROW_LENGTH) - top;
        // `frequent` puts the copy off until a frame starts, when no rendering is queued ahead of it.
        const words = (await resource.read(0, top, resource.width, rows, { frequent: true })) as Uint32Array;
        const start = 4 * (first % TEXEL_ROW_LENGTH);
        return words.subarray(start, start + 4 * count);
    }

    destroy(): void {
        [...this.resources, ...(this.spare ?? [])].forEach((resource) => resource.destroy());
    }

    private createBuffer(name: string): StorageBuffer {
        return Object.assign(new StorageBuffer(this.device, this.length * ELEMENT_BYTES, BUFFERUSAGE_COPY_SRC), {
            name
        });
    }

    private createTextures(): Texture[] {
        // Past one row it may be sieved, which takes whole tiles.
        const padded =
            this.length > TEXEL_ROW_LENGTH ? math.roundUp(this.length, TILE_SIDE * TEXEL_ROW_LENGTH) : this.length;
        return this.fields.map((name) => createArrayTexture(this.device, name, padded, 4));
    }
}
