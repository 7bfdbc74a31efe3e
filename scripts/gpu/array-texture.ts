import { FILTER_NEAREST, PIXELFORMAT_R32U, PIXELFORMAT_RGBA32U, Texture } from 'playcanvas';
import type { GraphicsDevice, WebglGraphicsDevice } from 'playcanvas';

import { requireDevice } from './device-loss.js';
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

/** Reads rows of four words a texel on WebGL2. The engine's own read looks at its fence only every 16 ms. */
export async function readRowsPromptly(texture: Texture, top: number, rows: number): Promise<Uint32Array> {
    const device = texture.device as WebglGraphicsDevice;
    const { gl } = device;
    const words = new Uint32Array(4 * texture.width * rows);
    const [framebuffer, buffer] = [gl.createFramebuffer(), gl.createBuffer()];
    device.setFramebuffer(framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture.impl._glTexture, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, words.byteLength, gl.STREAM_READ);
    gl.readPixels(0, top, texture.width, rows, gl.RGBA_INTEGER, gl.UNSIGNED_INT, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    device.setFramebuffer(null);
    gl.deleteFramebuffer(framebuffer);
    await device.clientWaitAsync(0, 1);
    requireDevice(device);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, words);
    gl.deleteBuffer(buffer);
    return words;
}
