import type { GraphicsDevice, Shader } from 'playcanvas';

import { TEXEL_ROW_LENGTH } from './texel-layout.js';

/** Fired on a device whose driver has refused a kernel, with its folder of shaders/, its name, and its user if known. */
export const EVENT_SHADER_REFUSED = 'gridwork:shaderrefused';

let user: object | null = null;

/** Says whose kernels run from now on, so that a refusal stops that runtime and not all of its kind. */
export function setKernelUser(runtime: object | null): void {
    user = runtime;
}

/** Call after a draw. The engine skips one whose shader failed, which would leave zeros to be taken for an answer. */
export function noteIfRefused({ failed, device }: Shader, folder: string | undefined, name: string): void {
    if (failed && !device.isContextLost()) {
        device.fire(EVENT_SHADER_REFUSED, folder, name, user);
    }
}

/** Why a device cannot run any kernel, or null if it can. */
export function deviceProblem({ isNull, maxTextureSize }: GraphicsDevice): string | null {
    if (isNull) {
        return 'the app has no GPU. Create its graphics device with WebGPU or WebGL2.';
    }
    return maxTextureSize < TEXEL_ROW_LENGTH
        ? `this device's textures are ${maxTextureSize} wide, and it needs ${TEXEL_ROW_LENGTH}. Use a newer device.`
        : null;
}

export function refusedShaderProblem(name: string): string {
    return `this device's driver cannot compile the shader "${name}". Update the browser and the driver, or use WebGPU.`;
}
