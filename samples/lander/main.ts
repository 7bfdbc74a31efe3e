import { Color, Vec3 } from 'playcanvas';

import { DockingAnalyzer, GridCollider } from 'playcanvas-gridwork';

import { addScript, createApp } from '../common/create-app.js';
import { addDockingSidebar } from '../common/docking-sidebar.js';
import { Lighting } from '../common/lighting.js';
import { Notice } from '../common/notice.js';
import { OrbitCamera } from '../common/orbit-camera.js';
import { PoseControls } from '../common/pose-controls.js';

import { createAsteroid, LANDING_SITE } from './asteroid.js';
import { createSpacecraft, DOCKING_THRESHOLDS } from './spacecraft.js';
import { createStars } from './stars.js';

/** The scene is in metres, and about this many times the size of a room. */
const SCALE = 2.5;
const FOOTPRINT = 0.9;
const SINKAGE = 0.07;
const VIEW = { focus: new Vec3(1.2, 4.6, 0), distance: 13, yaw: 20, pitch: 24 };

async function start(): Promise<void> {
    const app = await createApp();
    const device = app.graphicsDevice;
    const camera = new OrbitCamera(app);
    new Lighting(app, camera.component).setScale(SCALE);
    camera.component.clearColor = Color.BLACK;
    app.scene.skyboxIntensity = 0.3;

    const asteroid = createAsteroid(device);
    const { lander, base, drills } = createSpacecraft(device);
    [asteroid, lander, createStars(device, 6 * VIEW.distance)].forEach((entity) => app.root.addChild(entity));

    // This is all the set-up that the analysis needs.
    const analyzer = addScript(lander, DockingAnalyzer, {
        ...DOCKING_THRESHOLDS,
        target: asteroid,
        seat: base,
        pegs: drills
    });

    const reset = (): void => {
        lander.setPosition(LANDING_SITE);
        lander.translate(0, -SINKAGE, 0);
        lander.setEulerAngles(0, 0, 0);
        camera.setView(VIEW);
    };
    const controls = new PoseControls(camera, analyzer, addScript(asteroid, GridCollider), FOOTPRINT);
    addDockingSidebar('Asteroid lander', analyzer, controls, { reset, search: { maxTranslation: 1000, maxTilt: 20 } });
    reset();
}

new Notice().reportFailure(start());
