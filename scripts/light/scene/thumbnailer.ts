import type { GraphicsDevice, Texture } from 'playcanvas';

import thumbnailShader from '#shaders/light/thumbnail.wgsl';

import { GpuArray } from '../../gpu/gpu-array.js';
import { Kernel } from '../../gpu/kernel.js';
import { THUMBNAIL_ENCODINGS, THUMBNAIL_SIDE } from '../light-layout.js';

/** The shader takes this many samples along each side of a pixel. */
const TAPS = 4;

/** Shrinks textures on the GPU, since a compressed or rendered one has no pixels that the CPU could read. */
export class Thumbnailer {
    /** Linear floats, row by row. */
    readonly pixels: GpuArray;

    private readonly kernel: Kernel;

    constructor(device: GraphicsDevice) {
        this.pixels = new GpuArray(device, ['thumbnailPixels'], THUMBNAIL_SIDE ** 2);
        this.kernel = new Kernel('LightThumbnail', this.pixels, { main: thumbnailShader });
    }

    /** @param rectangle - The corner and the size of the part to take, in UV. */
    shrink(texture: Texture, rectangle = [0, 0, 1, 1]): GpuArray {
        const { kernel } = this;
        const level = Math.log2(Math.max(texture.width, texture.height) / (TAPS * THUMBNAIL_SIDE));
        kernel.setParameter('thumbnailSource', texture);
        kernel.setParameter('thumbnailRectangle', Float32Array.from(rectangle));
        kernel.setParameter('thumbnailLevel', Math.max(level, 0));
        kernel.setParameter('thumbnailEncoding', THUMBNAIL_ENCODINGS.indexOf(texture.encoding));
        kernel.run(0, this.pixels.length);
        return this.pixels;
    }

    destroy(): void {
        this.kernel.destroy();
        this.pixels.destroy();
    }
}
