import { chooseFile } from 'playcanvas-gridwork/ui';

import { createApp } from '../common/create-app.js';
import { onFileDropped } from '../common/file-input.js';
import { listenForGestures } from '../common/gestures.js';
import { Lighting } from '../common/lighting.js';
import { Notice } from '../common/notice.js';
import { countOption } from '../common/options.js';
import { OrbitCamera } from '../common/orbit-camera.js';

import { Aim } from './aim.js';
import { FoamJet, MODEL_FOAM, ROOM_FOAM } from './foam-jet.js';
import type { Framing } from './framing.js';
import { addFoamSidebar } from './sidebar.js';
import { Stage } from './stage.js';

const DEFAULT_PARTICLES = 400_000;

const notice = new Notice();

async function openFile(stage: Stage, file: File): Promise<void> {
    notice.showStatus(`Opening ${file.name}…`);
    try {
        await stage.showFile(file);
        notice.hideStatus();
    } catch (error) {
        notice.showError(`Cannot open ${file.name}`, error);
    }
}

async function start(): Promise<void> {
    const app = await createApp();
    const { canvas } = app.graphicsDevice;

    const stage = new Stage(app);
    const camera = new OrbitCamera(app);
    const lighting = new Lighting(app, camera.component);
    const jet = new FoamJet(app.graphicsDevice, camera.entity, countOption('particles') ?? DEFAULT_PARTICLES);
    const aim = new Aim(canvas, camera, stage.collider);

    stage.on('frame', ({ view, scale }: Framing) => {
        camera.setView(view);
        lighting.setScale(scale);
        jet.setScale(scale);
        jet.setFoam(stage.modelBounds ? MODEL_FOAM : ROOM_FOAM);
        aim.restart(view.focus);
    });
    app.on('update', (dt: number) => {
        aim.update(dt);
        jet.aimAt(aim.target);
    });
    listenForGestures(canvas, {
        point: (x, y) => aim.pointAt(x, y),
        orbit: (dx, dy) => camera.orbit(dx, dy),
        zoom: (factor) => camera.zoom(factor)
    });

    const open = (file: File): Promise<void> => openFile(stage, file);
    onFileDropped('.glb', open);
    addFoamSidebar(stage, jet.emitter, () => chooseFile('.glb', open));
    stage.showRoom();
}

notice.reportFailure(start());
