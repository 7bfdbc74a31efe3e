import { Color, Entity, LIGHTFALLOFF_INVERSESQUARED, Plane, Ray, SHADOW_PCF5_32F, Vec3, math } from 'playcanvas';
import type { AppBase, CameraComponent } from 'playcanvas';

import { ModelBuilder } from '../common/model-builder.js';
import { sphere } from '../common/shapes.js';

import { HOUSE } from './house.js';

const TORCH_HEIGHT = 1.25;

/** How near a wall the torch may come, in metres. */
const CLEARANCE = 0.3;

export function addSun(app: AppBase): Entity {
    const sun = new Entity('Sun');
    sun.addComponent('light', {
        type: 'directional',
        color: new Color(1, 0.96, 0.88),
        intensity: 5,
        castShadows: true,
        shadowType: SHADOW_PCF5_32F,
        shadowResolution: 2048,
        shadowDistance: 22,
        shadowBias: 0.1,
        normalOffsetBias: 0.03
    });
    app.root.addChild(sun);
    app.scene.ambientLight = new Color(0.55, 0.64, 0.8);
    return sun;
}

/** A lamp in a glowing globe. The volume sees that the globe is the lamp's own fixture, and lets the light through it. */
export function addTorch(app: AppBase): Entity {
    const builder = new ModelBuilder();
    builder.add(sphere(0.07), { color: '#000000', glow: '#fff2d0' });
    const torch = builder.build('Torch', app.graphicsDevice);
    Object.assign(torch.render ?? {}, { castShadows: false });
    torch.addComponent('light', {
        type: 'omni',
        color: new Color(1, 0.82, 0.6),
        intensity: 0.42,
        range: 12,
        falloffMode: LIGHTFALLOFF_INVERSESQUARED,
        castShadows: true,
        normalOffsetBias: 0.05
    });
    torch.setPosition(2.1, TORCH_HEIGHT, 0.5);
    app.root.addChild(torch);
    return torch;
}

/** Carries the torch, at its own height, to under a point of the canvas. */
export function moveTorch(torch: Entity, camera: CameraComponent, x: number, y: number): void {
    const origin = camera.entity.getPosition();
    const ray = new Ray(origin, camera.screenToWorld(x, y, 1).sub(origin).normalize());
    const point = new Vec3();
    if (new Plane(Vec3.UP, -TORCH_HEIGHT).intersectsRay(ray, point)) {
        const within = (value: number, half: number): number => math.clamp(value, CLEARANCE - half, half - CLEARANCE);
        torch.setPosition(within(point.x, HOUSE.x), TORCH_HEIGHT, within(point.z, HOUSE.z));
    }
}
