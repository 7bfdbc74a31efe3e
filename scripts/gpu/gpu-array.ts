import { BUFFERUSAGE_COPY_SRC, StorageBuffer, math } from 'playcanvas';
import type { GraphicsDevice, Texture } from 'playcanvas';

import { createArrayTexture, maxTextureArrayLength, readRowsPromptly } from './array-texture.js';
import type { BindingTarget } from './bindings.js';
import { requireDevice } from './device-loss.js';
import { TEXEL_ROW_LENGTH, TILE_SIDE } from './texel-layout.js';

export const WORKGROUP_SIZE = 128;

const ELEMENT_BYTES = 16;

/** `name[3]` is a wide field: `array<array<vec4u, 3>>` in shaders, which must index it with a literal. */
function parseField(field: string): [name: string, width: number] {
    const [name, width = '1'] = field.split(/[[\]]/);
    return [name, Number(width)];
}

/** The bindings of some fields. On WebGL2 each texel of a wide field has one. */
export function fieldBindings(device: GraphicsDevice, fields: readonly string[]): string[] {
    return fields
        .map(parseField)
        .flatMap(([name, width]) =>
            device.isWebGPU || width === 1 ? name : [...'ABCD'.slice(0, width)].map((letter) => name + letter)
        );
}

/** Where one texel of every element lies. */
export interface ArrayPlane {
    readonly resource: StorageBuffer | Texture;
    readonly byteOffset: number;
}

/**
 * An array that kernels write: storage buffers on WebGPU, render textures on WebGL2. Each field is one `vec4u` an
 * element and has a binding to itself, so a large element never outgrows the device's largest binding. A wide field
 * holds up to four in one binding, for kernels that would otherwise need more than WebGPU's eight.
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

    /** The name of each resource in shaders. */
    readonly fields: readonly string[];

    private readonly widths: number[];
    private spare: Texture[] | null = null;

    /**
     * @param fields - The names of its `array<vec4u>`s in shaders. WebGL2 writes four texels a pass, of which a sieve
     * takes one, so an array that is sieved has at most three.
     * @param sieved - False saves the padding that a sieve needs.
     */
    constructor(
        readonly device: GraphicsDevice,
        fields: readonly string[],
        readonly length: number,
        private readonly sieved = true
    ) {
        this.fields = fieldBindings(device, fields);
        this.widths = fields.map((field) => parseField(field)[1]);
        this.resources = device.isWebGPU ? this.fields.map(this.createBuffer, this) : this.createTextures();
    }

    /** @param names - From `fieldBindings`, for a shader that knows the fields by other names. */
    bind(target: BindingTarget, names = this.fields): void {
        for (let i = 0; i < names.length; i++) {
            target.setParameter(names[i], this.resources[i]);
        }
    }

    /** Planes are counted through the fields in order, and a wide field has one for each texel. */
    plane(index: number): ArrayPlane {
        let field = 0;
        if (!this.device.isWebGPU) {
            return { resource: this.resources[index], byteOffset: 0 };
        }
        while (index >= this.widths[field]) {
            index -= this.widths[field++];
        }
        return { resource: this.resources[field], byteOffset: index * this.length * ELEMENT_BYTES };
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

    /**
     * Four words for each of `count` elements, as the work recorded so far leaves them. Never blocks.
     *
     * @param prompt - For a caller who waits on the answer. Otherwise WebGL2 answers at the start of a later frame.
     */
    async read(plane: number, first: number, count: number, prompt = false): Promise<Uint32Array> {
        const { device } = this;
        const { resource, byteOffset } = this.plane(plane);
        requireDevice(device);
        if (resource instanceof StorageBuffer) {
            const words = new Uint32Array(4 * count);
            const { lost } = (device as unknown as { wgpu: GPUDevice }).wgpu;
            try {
                await resource.read(byteOffset + first * ELEMENT_BYTES, words.byteLength, words, true);
            } catch (error) {
                // A read may hear of a loss before the engine does, and the caller could not then tell it from a fault.
                await ((error as Error).name === 'AbortError' && lost);
                throw error;
            }
            return words;
        }
        const top = Math.floor(first / TEXEL_ROW_LENGTH);
        const rows = Math.ceil((first + count) / TEXEL_ROW_LENGTH) - top;
        // `frequent` puts the copy off until a frame starts, when no rendering is queued ahead of it.
        const words = prompt
            ? await readRowsPromptly(resource, top, rows)
            : ((await resource.read(0, top, resource.width, rows, { frequent: true })) as Uint32Array);
        // From a context that is lost, but has not yet said so, the copy gives zeros and no error.
        requireDevice(device);
        const start = 4 * (first % TEXEL_ROW_LENGTH);
        return words.subarray(start, start + 4 * count);
    }

    destroy(): void {
        [...this.resources, ...(this.spare ?? [])].forEach((resource) => resource.destroy());
    }

    private createBuffer(name: string, field: number): StorageBuffer {
        const bytes = this.widths[field] * this.length * ELEMENT_BYTES;
        return Object.assign(new StorageBuffer(this.device, bytes, BUFFERUSAGE_COPY_SRC), {
            name
        });
    }

    private createTextures(): Texture[] {
        // Past one row it may be sieved, which takes whole tiles.
        const padded =
            this.sieved && this.length > TEXEL_ROW_LENGTH
                ? math.roundUp(this.length, TILE_SIDE * TEXEL_ROW_LENGTH)
                : this.length;
        return this.fields.map((name) => createArrayTexture(this.device, name, padded, 4));
    }
}
