import type { GraphicsDevice } from 'playcanvas';

import { TEXEL_ROW_LENGTH } from './texel-layout.js';

/** Fired on a device whose driver has refused a kernel, with that kernel's folder of shaders/ and its name. */
export const EVENT_SHADER_REFUSED = 'gridwork:shaderrefused';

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
