import type { AppBase, CameraComponent, FramePass } from 'playcanvas';

import { appShared } from '../../gpu/app-shared.js';
import { createDepthPrepass } from '../../gpu/engine.js';

/**
 * Has a camera render its depth for as long as any emitter wants it. That is the engine's copy of the depth buffer,
 * except in XR on WebGPU. There the eyes share one depth buffer, and the copy would part the opaque pass of each from
 * its transparent one, so a prepass draws the depth for each eye in turn.
 */
export class CameraDepth {
    static of(app: AppBase, camera: CameraComponent): CameraDepth {
        const all = appShared(app, 'cameraDepths', () => new WeakMap<CameraComponent, CameraDepth>());
        const depth = all.get(camera) ?? new CameraDepth(app, camera);
        all.set(camera, depth);
        return depth;
    }

    private readonly users = new Set<object>();
    private copying = false;
    private prepass: FramePass | null = null;

    private constructor(
        private readonly app: AppBase,
        private readonly component: CameraComponent
    ) {}

    /** Call in every frame, before the frame graph is built. */
    want(user: object): void {
        this.users.add(user);
        this.update();
    }

    release(user: object): void {
        this.users.delete(user);
        this.update();
    }

    private update(): void {
        const { app, component } = this;
        const wanted = this.users.size > 0;

        // A CameraFrame has a prepass of its own, and makes no copy.
        const eachEye =
            wanted && app.graphicsDevice.isWebGPU && component.camera.xrActive && component.framePasses.length === 0;
        if (eachEye && !this.prepass) {
            this.prepass = createDepthPrepass(app, component);
            component.beforePasses.push(this.prepass);
        } else if (!eachEye && this.prepass) {
            const index = component.beforePasses.indexOf(this.prepass);
            component.beforePasses.splice(index, Number(index >= 0));
            this.prepass.destroy();
            this.prepass = null;
        }

        // A camera that has been destroyed has nothing to give back.
        if (this.copying !== (wanted && !eachEye) && component.entity.camera === component) {
            this.copying = !this.copying;
            component.requestSceneDepthMap(this.copying);
        }
    }
}
