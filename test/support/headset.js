// An emulated headset. The session is Meta's IWER. It has nothing for WebGPU, so the binding for that is a stand-in,
// after the WebXR/WebGPU Binding draft: one texture layer for each eye, and projections whose depth runs from 0 to 1.

import * as pc from 'playcanvas';

import { XRDevice, XRView, XRWebGLLayer, metaQuest3 } from '../../node_modules/iwer/build/iwer.module.js';

import { nextEvent } from './workshop.js';

/** The side of an eye's picture, in pixels. A row of it is a whole number of WebGPU's 256 bytes. */
export const EYE_SIDE = 128;

/** Like real lenses, each eye sees more to its own side, and more below than above. */
const SKEWS = { left: [-0.15, -0.1], right: [0.15, -0.1] };

const FIELD_OF_VIEW = 70;

class GpuBinding {
    constructor(session, wgpu) {
        this.wgpu = wgpu;
        // The emulator runs no frames without a WebGL layer, and takes its aspect ratio from that.
        this.context = document.createElement('canvas').getContext('webgl2');
        session.updateRenderState({ baseLayer: new XRWebGLLayer(session, this.context) });
    }

    getPreferredColorFormat() {
        return 'rgba8unorm';
    }

    createProjectionLayer({ colorFormat: format }) {
        const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
        const texture = this.wgpu.createTexture({ size: [EYE_SIDE, EYE_SIDE, 2], format, usage });
        return { texture, textureWidth: EYE_SIDE, textureHeight: EYE_SIDE };
    }

    getViewSubImage({ texture }, { eye }) {
        return {
            colorTexture: texture,
            viewport: { x: 0, y: 0, width: EYE_SIDE, height: EYE_SIDE },
            getViewDescriptor: () => ({ dimension: '2d', baseArrayLayer: Number(eye === 'right'), arrayLayerCount: 1 })
        };
    }
}

/** Passes what a getter gives through `change`. Returns the function that undoes this. */
function intercept({ prototype }, name, change) {
    const { get } = Object.getOwnPropertyDescriptor(prototype, name);
    Object.defineProperty(prototype, name, {
        get() {
            return change(get.call(this), this);
        }
    });
    return () => Object.defineProperty(prototype, name, { get });
}

function adaptEmulator(device) {
    return [
        intercept(XRView, 'projectionMatrix', (plain, { eye }) => {
            const matrix = plain.slice();
            matrix.set(SKEWS[eye], 8);
            if (device.isWebGPU) {
                matrix[10] = (matrix[10] - 1) / 2;
                matrix[14] /= 2;
            }
            return matrix;
        }),
        // A headset clears its own framebuffer before a frame. The emulator clears whichever is bound.
        intercept(XRWebGLLayer, 'context', (context) => {
            device.setFramebuffer?.(null);
            return context;
        })
    ];
}

export class Headset {
    /** Starts a session on a camera, which must have a parent to stand on. The app runs until `takeOff`. */
    static async putOn(stage, camera) {
        const { app, device } = stage;
        const emulator = new XRDevice(
            { ...metaQuest3, supportedFeatures: [...metaQuest3.supportedFeatures, 'webgpu'] },
            { stereoEnabled: true, fovy: FIELD_OF_VIEW * pc.math.DEG_TO_RAD }
        );
        emulator.installRuntime({ forceInstall: true });
        window.XRGPUBinding = GpuBinding;
        const headset = new Headset(stage, camera, emulator, adaptEmulator(device));

        app.xr._deviceAvailabilityCheck();
        await nextEvent(app.xr, `available:${pc.XRTYPE_VR}`);
        app.autoRender = false;
        app.xr.start(camera, pc.XRTYPE_VR, pc.XRSPACE_LOCALFLOOR);
        await nextEvent(app.xr, 'update');

        // The emulator has made its canvas as large as the window.
        const { canvas } = app.xr.session.renderState.baseLayer.context;
        Object.assign(canvas, { width: 2 * EYE_SIDE, height: EYE_SIDE });
        await nextEvent(app.xr, 'update');
        return headset;
    }

    constructor(stage, camera, emulator, undoings) {
        Object.assign(this, { stage, camera, emulator, undoings });
    }

    /**
     * Renders one frame of the session, and gives the names of its passes and each eye's picture and pose.
     *
     * @param around - Is given the function that runs the frame.
     */
    look(around = (frame) => frame()) {
        const { app, device } = this.stage;
        const { tick } = app;
        return new Promise((resolve) => {
            // The engine has asked for the coming frame already, so this is the one after.
            app.tick = (...parameters) => {
                app.tick = tick;
                app.renderNextFrame = true;
                const passes = this.stage.passesDuring(() => around(() => tick(...parameters)));
                const poses = app.xr.views.list.map(({ eye, viewInvOffMat }) => [eye, viewInvOffMat.clone()]);
                const reading = device.isWebGPU ? this.readLayers() : Promise.resolve(this.readCanvas());
                resolve(reading.then((pictures) => ({ passes, pictures, poses })));
            };
        });
    }

    async takeOff() {
        const { app } = this.stage;
        await new Promise((resolve) => app.xr.end(resolve));
        pc.AppBase.cancelTick(app);
        this.emulator.uninstallRuntime();
        this.undoings.forEach((undo) => undo());
        delete window.XRGPUBinding;
        this.stage.resize(EYE_SIDE, EYE_SIDE);
    }

    /** After `takeOff`: what the same camera shows from an eye's pose, through its lens. */
    pictureFrom([eye, pose]) {
        const { camera } = this;
        camera.entity.setPosition(pose.getTranslation());
        camera.entity.setRotation(new pc.Quat().setFromMat4(pose));
        Object.assign(camera, { fov: FIELD_OF_VIEW, projectionOffset: new pc.Vec2(SKEWS[eye]) });
        return this.stage.capture();
    }

    readCanvas() {
        const context = new OffscreenCanvas(2 * EYE_SIDE, EYE_SIDE).getContext('2d', { willReadFrequently: true });
        context.drawImage(this.stage.device.canvas, 0, 0);
        return [0, EYE_SIDE].map((left) => context.getImageData(left, 0, EYE_SIDE, EYE_SIDE));
    }

    async readLayers() {
        const { wgpu } = this.stage.device;
        const { texture } = this.stage.app.xr.xrBridge.presentationLayer;
        const bytes = 4 * EYE_SIDE ** 2;
        const buffer = wgpu.createBuffer({ size: 2 * bytes, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
        const encoder = wgpu.createCommandEncoder();
        const layout = { buffer, bytesPerRow: 4 * EYE_SIDE, rowsPerImage: EYE_SIDE };
        encoder.copyTextureToBuffer({ texture }, layout, [EYE_SIDE, EYE_SIDE, 2]);
        wgpu.queue.submit([encoder.finish()]);
        await buffer.mapAsync(GPUMapMode.READ);
        const pixels = new Uint8ClampedArray(buffer.getMappedRange());
        return [0, bytes].map((at) => new ImageData(pixels.slice(at, at + bytes), EYE_SIDE));
    }
}
