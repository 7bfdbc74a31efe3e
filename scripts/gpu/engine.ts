import * as playcanvas from 'playcanvas';
import type { AppBase, CameraComponent, FramePass, GraphicsDevice, RenderPass } from 'playcanvas';

// A named import that an older engine lacks would stop every script in the user's project from loading. So the
// younger classes come through this namespace, and are not touched until the version has been checked.

const OLDEST_MINOR_VERSION = 24;

/** Why an engine, by default the running one, cannot run Gridwork, or null if it can. */
export function engineProblem(version: string = playcanvas.version): string | null {
    const [major, minor] = version.split('.').map(Number);
    return major < 2 || (major === 2 && minor < OLDEST_MINOR_VERSION)
        ? `PlayCanvas ${version} is too old. Switch the project to engine 2.${OLDEST_MINOR_VERSION} or later.`
        : null;
}

export function createFramePass(device: GraphicsDevice): FramePass {
    return new playcanvas.FramePass(device);
}

export function createRenderPass(device: GraphicsDevice): RenderPass {
    return new playcanvas.RenderPass(device);
}

/** Draws a camera's linear depth at the size of the back buffer, and gives it to materials as the scene's. */
export function createDepthPrepass(app: AppBase, camera: CameraComponent): RenderPass {
    const pass = new playcanvas.RenderPassPrepass(app.graphicsDevice, app.scene, app.renderer, camera, {});
    pass.name = 'GridworkDepth';
    return pass;
}

/** Hands recorded work to the GPU. Only work that is recorded outside a frame needs this. */
export function submit(device: GraphicsDevice): void {
    (device as playcanvas.WebgpuGraphicsDevice | playcanvas.WebglGraphicsDevice).submit();
}
