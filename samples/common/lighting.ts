import {
    CameraFrame,
    Color,
    Entity,
    LAYERID_SKYBOX,
    SHADOW_PCF5_32F,
    SSAOTYPE_LIGHTING,
    TONEMAP_NEUTRAL
} from 'playcanvas';
import type { AppBase, CameraComponent, LightComponent } from 'playcanvas';

import { createEnvironmentAtlas } from './environment.js';
import { effectsWanted } from './options.js';

/** In metres, for a scene the size of a room. */
const SHADOW_DISTANCE = 14;
const SHADOW_NORMAL_OFFSET = 0.02;
const OCCLUSION_RADIUS = 0.45;

/** A warm key light with shadows, a cool fill and ambient occlusion, for a scene of any size. */
export class Lighting {
    private readonly key: LightComponent;

    private readonly frame: CameraFrame | null;

    /** @param heading - Turns the lights about the vertical, in degrees. */
    constructor(app: AppBase, camera: CameraComponent, heading = 0) {
        app.scene.ambientLight = new Color(0.64, 0.67, 0.73);
        app.scene.envAtlas = effectsWanted ? createEnvironmentAtlas(app.graphicsDevice) : null;
        camera.layers = camera.layers.filter((layer) => layer !== LAYERID_SKYBOX);
        this.key = addDirectionalLight(app, 'Key light', 52, heading + 68, {
            color: new Color(1, 0.95, 0.87),
            intensity: 1.25,
            castShadows: effectsWanted,
            shadowType: SHADOW_PCF5_32F,
            shadowResolution: 2048,
            shadowBias: 0.2
        });
        addDirectionalLight(app, 'Fill light', 68, heading - 15, { color: new Color(0.8, 0.88, 1), intensity: 0.45 });
        this.frame = effectsWanted ? createCameraFrame(app, camera) : null;
    }

    /** Fits the lengths above to a scene that is this many times the size of a room in metres. */
    setScale(scale: number): void {
        this.key.shadowDistance = SHADOW_DISTANCE * scale;
        this.key.normalOffsetBias = SHADOW_NORMAL_OFFSET * scale;
        if (this.frame) {
            this.frame.ssao.radius = OCCLUSION_RADIUS * scale;
            this.frame.update();
        }
    }
}

function addDirectionalLight(
    app: AppBase,
    name: string,
    tilt: number,
    heading: number,
    settings: object
): LightComponent {
    const entity = new Entity(name);
    entity.setEulerAngles(tilt, heading, 0);
    app.root.addChild(entity);
    return entity.addComponent('light', { type: 'directional', ...settings }) as LightComponent;
}

function createCameraFrame(app: AppBase, camera: CameraComponent): CameraFrame {
    const frame = new CameraFrame(app, camera);
    frame.rendering.toneMapping = TONEMAP_NEUTRAL;
    frame.rendering.samples = 4;
    frame.ssao.type = SSAOTYPE_LIGHTING;
    frame.ssao.intensity = 0.35;
    frame.ssao.samples = 16;
    frame.grading.enabled = true;
    frame.grading.saturation = 0.85;
    frame.vignette.intensity = 0.3;
    return frame;
}
