import { chooseFile } from 'playcanvas-gridwork/ui';

import { createApp } from '../common/create-app.js';
import { addDockingSidebar } from '../common/docking-sidebar.js';
import { Lighting } from '../common/lighting.js';
import { Notice } from '../common/notice.js';
import { OrbitCamera } from '../common/orbit-camera.js';
import { PoseControls } from '../common/pose-controls.js';

import { listenForMeshes } from './drop-zones.js';
import { createOwnFilesView } from './own-files-view.js';
import { Planner } from './planner.js';
import type { Role } from './planner.js';

/** The scene is in millimetres, and about this many times the size of a room in metres. */
const SCALE = 30;
const FOOTPRINT = 5;
const LIGHT_HEADING = -85;

const notice = new Notice();

async function start(): Promise<void> {
    const app = await createApp();
    const camera = new OrbitCamera(app);
    const lighting = new Lighting(app, camera.component, LIGHT_HEADING);
    const planner = new Planner(app, camera);
    const controls = new PoseControls(camera, planner.analyzer, planner.ground, FOOTPRINT);
    lighting.setScale(SCALE);

    const open = async (role: Role, file: File): Promise<void> => {
        notice.showStatus(`Opening ${file.name}…`);
        try {
            controls.setMode('Move', planner.analyzer.entity);
            await planner.open(role, file, controls);
            notice.hideStatus();
        } catch (error) {
            notice.showError(`Cannot open ${file.name}`, error);
        }
    };
    listenForMeshes(open);

    const choose = (role: Role): void => chooseFile('.stl,.ply,.obj', (file) => open(role, file));
    addDockingSidebar('Implant planner', planner.analyzer, controls, {
        reset: () => planner.showShoulder(),
        extras: [createOwnFilesView(planner, controls, choose)]
    });
    planner.showShoulder();
}

notice.reportFailure(start());
