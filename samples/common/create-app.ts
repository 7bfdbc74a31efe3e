import { Application, createGraphicsDevice, FILLMODE_FILL_WINDOW, RESOLUTION_AUTO } from 'playcanvas';
import type { Entity, Script, ScriptComponent } from 'playcanvas';

import { requestedDevice } from './options.js';

/** Starts an application on a new canvas that fills the window. */
export async function createApp(): Promise<Application> {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    // Anti-aliasing is the camera frame's job.
    const graphicsDevice = await createGraphicsDevice(canvas, { deviceTypes: [requestedDevice], antialias: false });
    graphicsDevice.maxPixelRatio = 1.5;

    const app = new Application(canvas, { graphicsDevice });
    app.setCanvasFillMode(FILLMODE_FILL_WINDOW);
    app.setCanvasResolution(RESOLUTION_AUTO);
    window.addEventListener('resize', () => app.resizeCanvas());
    app.start();
    return app;
}

/** Gives an entity a script component that holds one script, and returns that script. */
export function addScript<T extends Script>(
    entity: Entity,
    type: new (...args: ConstructorParameters<typeof Script>) => T,
    properties: Partial<T> = {}
): T {
    const scripts = entity.addComponent('script') as ScriptComponent;
    return scripts.create(type, { properties }) as T;
}
