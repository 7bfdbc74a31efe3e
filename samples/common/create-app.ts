import { Application, createGraphicsDevice, FILLMODE_FILL_WINDOW, RESOLUTION_AUTO } from 'playcanvas';
import type { Entity, Script, ScriptComponent } from 'playcanvas';

import { hideProgressOnceDrawn, showProgress } from './loading.js';
import { requestedDevice } from './options.js';

/** Starts an application on a new canvas that fills the window. The loading screen stays until it has drawn a scene. */
export async function createApp({ antialias = false } = {}): Promise<Application> {
    const link = { className: 'to-gallery', href: '../', textContent: '← Samples' };
    document.body.append(Object.assign(document.createElement('a'), link));

    await showProgress('Starting the graphics device', 0.35);
    const canvas = document.body.appendChild(document.createElement('canvas'));
    // A sample with a camera frame leaves anti-aliasing to that.
    const graphicsDevice = await createGraphicsDevice(canvas, { deviceTypes: [requestedDevice], antialias });
    graphicsDevice.maxPixelRatio = 1.5;

    const app = new Application(canvas, { graphicsDevice });
    app.setCanvasFillMode(FILLMODE_FILL_WINDOW);
    app.setCanvasResolution(RESOLUTION_AUTO);
    window.addEventListener('resize', () => app.resizeCanvas());
    await showProgress('Building the scene', 0.6);
    hideProgressOnceDrawn(app);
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
