import { BLEND_NONE, PROJECTION_ORTHOGRAPHIC } from 'playcanvas';
import type { CameraComponent, EventHandle, Layer, WebgpuGraphicsDevice } from 'playcanvas';

import type { Reporter } from '../../gpu/reporter.js';
import type { EmitterAttributes, EmitterSettings } from '../emitter-settings.js';
import type { ParticleBounds } from '../particle-bounds.js';
import type { ParticlePool } from '../particle-pool.js';
import { bindTraits } from '../particle-traits.js';

import { DrawOrder } from './draw-order.js';
import { ParticleAttitudes } from './particle-attitudes.js';
import type { ParticleDrawable } from './particle-drawable.js';
import { ParticleLighting } from './particle-lighting.js';
import { ParticleLook } from './particle-look.js';
import { ParticleShapes } from './particle-shapes.js';
import { ParticleViews } from './particle-views.js';

/** Draws a pool's particles. They are culled and sorted for each camera as it starts to render, once they have moved. */
export class ParticleRenderer {
    private readonly look: ParticleLook;
    private readonly shapes: ParticleShapes;
    private readonly views: ParticleViews;
    private readonly order: DrawOrder;
    private readonly attitudes: ParticleAttitudes;
    private readonly lighting: ParticleLighting;
    private readonly listeners: EventHandle[];
    private readonly pixel = new Float32Array(2);

    /** How many particles the present camera draws. */
    private shown = 0;

    constructor(
        private readonly host: EmitterAttributes,
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings,
        private readonly bounds: ParticleBounds,
        reporter: Reporter
    ) {
        const { app } = host;
        this.look = new ParticleLook(app, settings);
        this.shapes = new ParticleShapes(host, pool, settings, reporter);
        this.views = new ParticleViews(app, settings, reporter);
        this.order = new DrawOrder(pool, settings);
        this.attitudes = new ParticleAttitudes(pool, settings);
        this.lighting = new ParticleLighting(app);
        this.listeners = [
            app.scene.on('prerender', this.startCamera, this),
            app.scene.on('prerender:layer', this.startLayer, this)
        ];
    }

    /** Catches up with the settings. Call before the engine culls. */
    prepare(): void {
        const { look, shapes, views } = this;
        look.update();
        views.update();
        shapes.update(look.map !== null);
        this.lighting.update(this.settings.lighting, views.layerIds);
        shapes.body?.place(views.layers, look.blendType, look.writesDepth(shapes.body));
        shapes.trail?.drawable.place(views.layers, look.blendType, look.writesDepth(shapes.trail.drawable));
    }

    /** Call after births, with the length of the step that follows them. */
    record(seconds: number): void {
        this.attitudes.record(seconds, this.host.collide);
        this.shapes.trail?.history.record();
    }

    reset(): void {
        this.shapes.trail?.history.reset();
    }

    destroy(): void {
        this.listeners.forEach((listener) => listener.off());
        [this.shapes, this.views, this.order, this.attitudes, this.lighting].forEach((part) => part.destroy());
    }

    /** No pass is open yet, so this is when to sort. */
    private startCamera(camera: CameraComponent): void {
        // In XR on WebGPU a camera starts once for each eye. They share the first one's order.
        if ((this.pool.device as WebgpuGraphicsDevice).xrCurrentViewIndex > 0) {
            return;
        }
        const { settings, shapes } = this;
        const reach = this.look.largestSize * Math.max(shapes.body?.geometry.reach ?? 0, settings.trailWidth);
        this.shown = 0;
        if (this.pool.ring.count > 0 && this.views.includes(camera) && this.bounds.mayBeSeen(camera, reach)) {
            this.order.update(camera.entity);
            this.shown = this.order.count;
            this.measurePixel(camera);
        }
    }

    private startLayer(camera: CameraComponent, layer: Layer, transparent: boolean): void {
        const { body, trail } = this.shapes;
        if (body && transparent === (this.settings.blendType !== BLEND_NONE) && this.views.layers.includes(layer)) {
            this.attitudes.bind(body);
            this.show(body, camera);
            if (trail) {
                trail.history.bind(trail.drawable);
                this.show(trail.drawable, camera);
            }
        }
    }

    private show(drawable: ParticleDrawable, camera: CameraComponent): void {
        const { settings } = this;
        if (this.shown > 0) {
            bindTraits(drawable, settings, this.pool);
            this.order.bind(drawable);
            this.look.bind(drawable);
            this.lighting.bind(drawable, settings.useFog);
            drawable.setSwitch('DRAW_SOFT', settings.depthSoftening > 0 && this.views.hasDepth(camera));
            drawable.setSwitch('lookWidens', settings.blendType !== BLEND_NONE);
            drawable.setParameter('drawHardness', 1 / Math.max(settings.depthSoftening, 1e-9));
            drawable.setParameter('lookPixel', this.pixel);
        }
        drawable.show(this.shown);
    }

    private measurePixel(camera: CameraComponent): void {
        const rows = (camera.renderTarget ?? this.pool.device).height * camera.rect.w;
        const orthographic = camera.projection === PROJECTION_ORTHOGRAPHIC;
        this.pixel.fill(0);
        this.pixel[Number(orthographic)] = 2 / (rows * Math.abs(camera.projectionMatrix.data[5]));
    }
}
