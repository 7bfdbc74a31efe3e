/** Runs `read` with a framebuffer bound for reading, leaving the binding that the engine has cached as it was. */
function readFrom(gl, framebuffer, read) {
    const previous = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    read();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, previous);
}

/** Reads `count` texels of an RGBA32UI texture as the peer does, where the engine would poll every 16 ms. */
export function readBlocking(texture, count) {
    const { gl } = texture.device;
    const width = Math.min(count, texture.width);
    const height = Math.ceil(count / width);
    const words = new Uint32Array(4 * width * height);
    const framebuffer = gl.createFramebuffer();
    readFrom(gl, framebuffer, () => {
        gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture.impl._glTexture, 0);
        gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
    });
    gl.deleteFramebuffer(framebuffer);
    return words.subarray(0, 4 * count);
}

/** Settles when the GPU has done all that was submitted. On WebGL2 it polls, and can be 4 ms late. */
export const finishWithoutBlocking = (device) =>
    device.isWebGPU ? device.wgpu.queue.onSubmittedWorkDone() : device.clientWaitAsync(0, 0);

/** Settles as soon as the GPU has done all that was submitted. */
export async function finish(device) {
    if (device.isWebGPU) {
        await finishWithoutBlocking(device);
    } else {
        // Chromium's gl.finish() only flushes, whereas a read waits behind all earlier commands.
        const { gl } = device;
        readFrom(gl, null, () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)));
    }
}
