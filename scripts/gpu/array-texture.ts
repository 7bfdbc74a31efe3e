import { FILTER_NEAREST, PIXELFORMAT_R32U, PIXELFORMAT_RGBA32U, Texture } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

import { TEXEL_ROW_LENGTH } from './texel-layout.js';

export function maxTextureArrayLength(device: GraphicsDevice): number {
    return TEXEL_ROW_LENGTH * device.maxTextureSize;
}

/**
 * A texture that holds an array, as shaders/gpu/texel.wgsl indexes it. Integer formats keep every bit of a float,
 * and unlike float formats they can be rendered to and read on every device.
 */
export function createArrayTexture(device: GraphicsDevice, name: string, length: number, words: 1 | 4): Texture {
    return new Texture(device, {
        name,
        width: Math.min(length, TEXEL_ROW_LENGTH),
        height: Math.ceil(length / TEXEL_ROW_LENGTH),
        format: words === 1 ? PIXELFORMAT_R32U : PIXELFORMAT_RGBA32U,
        mipmaps: false,
        minFilter: FILTER_NEAREST,
        magFilter: FILTER_NEAREST
    });
}
