import { CameraFrame, Entity, TONEMAP_NEUTRAL, Vec3 } from 'playcanvas';

import { LbmLightVolume } from 'playcanvas-gridwork';

import { addScript, createApp } from '../common/create-app.js';
import { listenForGestures } from '../common/gestures.js';
import { Notice } from '../common/notice.js';
import { countOption, effectsWanted } from '../common/options.js';
import { OrbitCamera } from '../common/orbit-camera.js';

import { HOUSE, addHouse } from './house.js';
import { addSun, addTorch, moveTorch } from './lamps.js';
import { addControls } from './sidebar.js';

const DEFAULT_RESOLUTION = 48;

async function start(): Promise<void> {
    const app = await createApp();
    const door = addHouse(app);
    const sun = addSun(app);
    const torch = addTorch(app);

    const smoke = new Entity('Smoke');
    smoke.setPosition(0, HOUSE.height / 2, 0);
    smoke.setLocalScale(2 * HOUSE.x, HOUSE.height, 2 * HOUSE.z);
    smoke.enabled = false;
    app.root.addChild(smoke);

    // This is all the set-up that bounced light needs: the volume finds the meshes and the lights, and fits its box.
    const holder = new Entity('Light volume');
    app.root.addChild(holder);
    const volume = addScript(holder, LbmLightVolume, {
        resolution: countOption('resolution') ?? DEFAULT_RESOLUTION,
        media: [{ entity: smoke, density: 0.16, softness: 0.05 }]
    });

    const camera = new OrbitCamera(app);
    camera.setView({ focus: new Vec3(0.7, 1.2, 0), distance: 10.2, yaw: 4, pitch: 17 });
    if (effectsWanted) {
        const frame = new CameraFrame(app, camera.component);
        Object.assign(frame.rendering, { toneMapping: TONEMAP_NEUTRAL, samples: 4 });
        frame.update();
    }
    listenForGestures(app.graphicsDevice.canvas, {
        point: (x, y) => moveTorch(torch, camera.component, x, y),
        orbit: (dx, dy) => camera.orbit(dx, dy),
        zoom: (factor) => camera.zoom(factor)
    });
    addControls({ volume, door, sun, torch, smoke });
}

new Notice().reportFailure(start());
