import { guid } from 'playcanvas';
import type { GraphicsDevice, Shader } from 'playcanvas';

const caches = /* @__PURE__ */ new WeakMap<GraphicsDevice, Map<string, Shader>>();

/** Compiles each source once for a device. */
export function cachedShader(
    device: GraphicsDevice,
    name: string,
    source: string,
    compile: (uniqueName: string) => Shader
): Shader {
    const shaders = caches.get(device) ?? new Map<string, Shader>();
    // The engine's own cache goes by name alone, and would hand back the old shader after a hot reload.
    const shader = shaders.get(source) ?? compile(`gridwork-${name}-${guid.create()}`);
    caches.set(device, shaders.set(source, shader));
    return shader;
}
