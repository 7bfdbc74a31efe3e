import { LAYERID_DEPTH, LAYERID_WORLD } from 'playcanvas';
import type { AppBase, CameraComponent, Layer } from 'playcanvas';

import type { Reporter } from '../../gpu/reporter.js';
import type { EmitterSettings } from '../emitter-settings.js';

import { CameraDepth } from './camera-depth.js';

const WORLD = [LAYERID_WORLD];

/** The layers that an emitter draws in, and the cameras that see them. */
export class ParticleViews {
    /** Replaced, never edited, when they change. */
    layers: readonly Layer[] = [];
    layerIds: readonly number[] = [];

    private readonly found: Layer[] = [];

    /** The cameras that have been asked for their depth, which soft edges need. */
    private readonly asked = new Set<CameraComponent>();

    constructor(
        private readonly app: AppBase,
        private readonly settings: EmitterSettings,
        private readonly reporter: Reporter
    ) {}

    update(): void {
        this.findLayers();
        this.askForDepth(this.settings.depthSoftening > 0);
    }

    includes(camera: CameraComponent): boolean {
        for (const id of this.layerIds) {
            if (camera.layers.includes(id)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a camera that is rendering has its depth ready. It has not in an opaque layer, for one. */
    hasDepth(camera: CameraComponent): boolean {
        return camera.sceneDepthMapHandle.renderVersion === this.app.graphicsDevice.renderVersion;
    }

    destroy(): void {
        this.askForDepth(false);
    }

    private findLayers(): void {
        const { found } = this;
        const { layers } = this.app.scene;
        let changed = false;
        found.length = 0;
        for (const name of this.settings.layers.length > 0 ? this.settings.layers : WORLD) {
            const layer = typeof name === 'number' ? layers.getLayerById(name) : layers.getLayerByName(name);
            if (layer) {
                changed ||= this.layers[found.length] !== layer;
                found.push(layer);
            } else if (name !== '') {
                this.reporter.warn(
                    `layers names "${name}", which the scene does not have. Add it, or correct the name.`
                );
            }
        }
        if (changed || found.length !== this.layers.length) {
            this.layers = [...found];
            this.layerIds = found.map((layer) => layer.id);
        }
    }

    private askForDepth(wanted: boolean): void {
        const cameras = this.app.systems?.camera?.cameras ?? [];
        for (const camera of this.asked) {
            if (!wanted || !cameras.includes(camera) || !this.includes(camera)) {
                this.asked.delete(camera);
                CameraDepth.of(this.app, camera).release(this);
            }
        }
        for (let i = 0; wanted && i < cameras.length; i++) {
            const camera = cameras[i];
            if (this.includes(camera) && camera.layers.includes(LAYERID_DEPTH)) {
                this.asked.add(camera);
                CameraDepth.of(this.app, camera).want(this);
            }
        }
    }
}
