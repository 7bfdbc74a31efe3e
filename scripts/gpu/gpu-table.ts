import type { GraphicsDevice, StorageBuffer, Texture, WebglGraphicsDevice, WebgpuGraphicsDevice } from 'playcanvas';

import { createArrayTexture, maxTextureArrayLength } from './array-texture.js';
import type { BindingTarget } from './bindings.js';
import type { GpuArray } from './gpu-array.js';
import { TEXEL_ROW_LENGTH } from './texel-layout.js';

/** Covers some elements with at most three rectangles. `done` is how many elements come before each. */
function forEachRectangle(
    first: number,
    length: number,
    visit: (x: number, y: number, width: number, height: number, done: number) => void
): void {
    for (let done = 0; done < length;) {
        const x = (first + done) % TEXEL_ROW_LENGTH;
        const width = Math.min(length - done, TEXEL_ROW_LENGTH - x);
        const height = width === TEXEL_ROW_LENGTH ? Math.floor((length - done) / width) : 1;
        visit(x, Math.floor((first + done) / TEXEL_ROW_LENGTH), width, height, done);
        done += width * height;
    }
}

/**
 * An array that the CPU writes and shaders only read. It is a texture on both back ends: the shader is then the same
 * on each, and WebGPU's eight storage bindings of 128 MiB stay free for what kernels write. While the device is lost,
 * writing does nothing.
 */
export class GpuTable {
    private texture: Texture | null = null;

    /**
     * @param name - The name of its `texture_2d<u32>` in shaders.
     * @param words - 32-bit words in an element.
     */
    constructor(
        private readonly device: GraphicsDevice,
        private readonly name: string,
        readonly words: 1 | 4
    ) {}

    get capacity(): number {
        return this.texture ? this.texture.width * this.texture.height : 0;
    }

    get maxCapacity(): number {
        return maxTextureArrayLength(this.device);
    }

    /** Replaces the table by an empty one of this many elements. */
    allocate(length: number): void {
        this.destroy();
        this.texture = createArrayTexture(this.device, this.name, Math.max(length, 1), this.words);
    }

    /** Replaces the contents, growing as needed. */
    assign(data: Uint32Array): void {
        const length = data.length / this.words;
        if (!this.texture || length > this.capacity) {
            this.allocate(Math.min(Math.max(length, 2 * this.capacity), this.maxCapacity));
        }
        this.write(0, data);
    }

    /** Overwrites the elements from `first` on. */
    write(first: number, data: Uint32Array): void {
        const { words } = this;
        forEachRectangle(first, data.length / words, (x, y, width, height, done) =>
            this.writeRectangle(x, y, width, height, data.subarray(words * done, words * (done + width * height)))
        );
    }

    /** The same from a buffer, on WebGPU, in its turn among the recorded work. The engine has no such copy. */
    copy(first: number, source: StorageBuffer, byteOffset = 0, byteLength = source.byteSize): void {
        if (this.device.isContextLost()) {
            return;
        }
        const bytes = this.words * Uint32Array.BYTES_PER_ELEMENT;
        const encoder: GPUCommandEncoder = (this.device as WebgpuGraphicsDevice).getCommandEncoder();
        forEachRectangle(first, byteLength / bytes, (x, y, width, height, done) =>
            encoder.copyBufferToTexture(
                {
                    buffer: source.impl.buffer,
                    offset: byteOffset + bytes * done,
                    bytesPerRow: bytes * TEXEL_ROW_LENGTH
                },
                { texture: (this.texture as Texture).impl.gpuTexture, origin: [x, y] },
                [width, height]
            )
        );
    }

    /** Copies a plane of what a kernel wrote, in order with the recorded work. Both ends must be whole rows. */
    copyFrom(array: GpuArray, plane: number, first: number): void {
        const texture = this.texture as Texture;
        const { resource, byteOffset } = array.plane(plane);
        const top = first / TEXEL_ROW_LENGTH;
        const rows = array.length / TEXEL_ROW_LENGTH;
        if (this.device.isWebGPU) {
            this.copy(first, resource as StorageBuffer, byteOffset, 16 * array.length);
        } else if (!this.device.isContextLost()) {
            const device = this.device as WebglGraphicsDevice;
            const { gl } = device;
            const framebuffer = gl.createFramebuffer();
            device.setTexture(texture, 0);
            device.activeTexture(0);
            device.setFramebuffer(framebuffer);
            gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, resource.impl._glTexture, 0);
            gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, top, 0, 0, TEXEL_ROW_LENGTH, rows);
            device.setFramebuffer(null);
            gl.deleteFramebuffer(framebuffer);
        }
    }

    bind(target: BindingTarget): void {
        if (this.texture) {
            target.setParameter(this.name, this.texture);
        }
    }

    destroy(): void {
        this.texture?.destroy();
        this.texture = null;
    }

    // The engine's Texture.write does nothing on WebGPU, and on WebGL2 binds behind its own state cache.
    private writeRectangle(x: number, y: number, width: number, height: number, data: Uint32Array): void {
        if (this.device.isContextLost()) {
            return;
        }
        const texture = this.texture as Texture;
        if (this.device.isWebGPU) {
            const { queue } = (this.device as unknown as { wgpu: GPUDevice }).wgpu;
            queue.writeTexture(
                { texture: texture.impl.gpuTexture, origin: [x, y] },
                data as Uint32Array<ArrayBuffer>,
                { bytesPerRow: width * this.words * data.BYTES_PER_ELEMENT },
                [width, height]
            );
        } else {
            const device = this.device as WebglGraphicsDevice;
            const { gl } = device;
            device.setTexture(texture, 0);
            device.activeTexture(0);
            device.setUnpackFlipY(false);
            device.setUnpackPremultiplyAlpha(false);
            device.setUnpackAlignment(data.BYTES_PER_ELEMENT);
            const format = this.words === 1 ? gl.RED_INTEGER : gl.RGBA_INTEGER;
            gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, format, gl.UNSIGNED_INT, data);
        }
    }
}
