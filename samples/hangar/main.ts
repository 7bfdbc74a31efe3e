import { Entity, Vec3 } from 'playcanvas';

import { DockingAnalyzer, GpuParticleEmitter, GridCollider, LbmLightVolume } from 'playcanvas-gridwork';
import type { DockingResult } from 'playcanvas-gridwork';
import { GridworkPanel } from 'playcanvas-gridwork/ui';

import { createBackEndSwitch } from '../common/back-end-switch.js';
import { addScript, createApp } from '../common/create-app.js';
import { Notice } from '../common/notice.js';
import { countOption } from '../common/options.js';
import { OrbitCamera } from '../common/orbit-camera.js';
import { PoseControls } from '../common/pose-controls.js';
import { isWindowNarrow } from '../common/sidebar.js';
import { createSpacecraft, DOCKING_THRESHOLDS } from '../lander/spacecraft.js';

import { createHall, createLamp, createRock, HALL_SIZE, ROCK_TOP } from './hall.js';

const VIEW = { focus: new Vec3(0.6, 1.7, 0), distance: 9, yaw: 8, pitch: 14 };
const FOOTPRINT = 0.9;
const SPARKS_PER_SECOND = 1500;

/** Sparks that fly up and out from the top of a drill. */
function addSparks(drill: Entity, seed: number): GpuParticleEmitter {
    const nozzle = new Entity(`${drill.name} sparks`);
    drill.addChild(nozzle);
    nozzle.setLocalPosition(0, 0.14, 0.2);
    nozzle.setLocalEulerAngles(25, 180, 0);
    return addScript(nozzle, GpuParticleEmitter, { preset: 'sparks', numParticles: 8192, particlesPerSecond: 0, seed });
}

async function start(): Promise<void> {
    const app = await createApp({ antialias: true });
    const device = app.graphicsDevice;
    const camera = new OrbitCamera(app);
    camera.setView(VIEW);

    const [scene, hall, rock, light] = [
        new Entity('Hangar'),
        createHall(device),
        createRock(device),
        new Entity('Light')
    ];
    const { lander, base, drills } = createSpacecraft(device);
    lander.setPosition(0, ROCK_TOP, 0);
    lander.setEulerAngles(0, 30, 0);
    light.setPosition(0, HALL_SIZE.y / 2, 0);
    [hall, rock, lander, light, createLamp()].forEach((entity) => scene.addChild(entity));
    app.root.addChild(scene);

    addScript(scene, GridCollider);
    addScript(light, LbmLightVolume, {
        size: HALL_SIZE.clone().addScalar(0.6),
        resolution: countOption('cells') ?? 24
    });
    const analyzer = addScript(lander, DockingAnalyzer, {
        ...DOCKING_THRESHOLDS,
        target: rock,
        seat: base,
        pegs: drills
    });
    const emitters = drills.map(addSparks);

    // A drill throws sparks while the rock holds it.
    analyzer.on('result', ({ pegs }: DockingResult) => {
        pegs.forEach(
            ({ status }, i) => (emitters[i].particlesPerSecond = status === 'contained' ? SPARKS_PER_SECOND : 0)
        );
    });

    new PoseControls(camera, analyzer, addScript(rock, GridCollider), FOOTPRINT).setMode('Move');
    addScript(camera.entity, GridworkPanel, { folded: isWindowNarrow });
    document.body.append(createBackEndSwitch(device).dom);
}

new Notice().reportFailure(start());
