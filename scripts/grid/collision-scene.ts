import type { AppBase } from 'playcanvas';

import { DeviceLoss } from '../gpu/device-loss.js';

import { GridScene } from './grid-scene.js';

/** The meshes of every GridCollider in an app. */
export function collisionScene(app: AppBase): GridScene {
    return DeviceLoss.of(app).share('collisionScene', () => new GridScene(app, { live: true }));
}
