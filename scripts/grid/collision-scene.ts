import type { AppBase } from 'playcanvas';

import { appShared } from '../gpu/app-shared.js';

import { GridScene } from './grid-scene.js';

/** The meshes of every GridCollider in an app. */
export function collisionScene(app: AppBase): GridScene {
    return appShared(app, 'collisionScene', () => new GridScene(app, { live: true }));
}
