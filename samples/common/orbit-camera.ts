import { Color, Entity, math, TONEMAP_NEUTRAL, Vec3 } from 'playcanvas';
import type { AppBase, CameraComponent } from 'playcanvas';

const DEGREES_PER_PIXEL = 0.25;
const MAX_PITCH = 85;

/** The limits of the zoom and of the clip planes, as multiples of the distance that the view starts at. */
const ZOOM = { min: 0.15, max: 4 };
const CLIP = { near: 0.02, far: 10 };

/** Where a camera stands. Angles are in degrees; a positive pitch looks down. */
export interface View {
    focus: Vec3;
    distance: number;
    yaw: number;
    pitch: number;
}

/** A camera that circles a point. */
export class OrbitCamera {
    readonly entity = new Entity('Camera');

    readonly component: CameraComponent;

    private view: View = { focus: new Vec3(), distance: 1, yaw: 0, pitch: 0 };

    private zoomFactor = 1;

    constructor(app: AppBase) {
        this.component = this.entity.addComponent('camera', {
            clearColor: new Color(0.05, 0.06, 0.075),
            fov: 48,
            toneMapping: TONEMAP_NEUTRAL
        }) as CameraComponent;
        app.root.addChild(this.entity);
    }

    /** How far the camera is from the point that it circles. */
    get distance(): number {
        return this.view.distance * this.zoomFactor;
    }

    setView(view: View): void {
        this.view = { ...view };
        this.zoomFactor = 1;
        this.component.nearClip = view.distance * CLIP.near;
        this.component.farClip = view.distance * CLIP.far;
        this.place();
    }

    /** Turns by a pointer's movement, in pixels. */
    orbit(dx: number, dy: number): void {
        this.view.yaw -= dx * DEGREES_PER_PIXEL;
        this.view.pitch = math.clamp(this.view.pitch + dy * DEGREES_PER_PIXEL, -MAX_PITCH, MAX_PITCH);
        this.place();
    }

    zoom(factor: number): void {
        this.zoomFactor = math.clamp(this.zoomFactor * factor, ZOOM.min, ZOOM.max);
        this.place();
    }

    private place(): void {
        this.entity.setPosition(this.view.focus);
        this.entity.setEulerAngles(-this.view.pitch, this.view.yaw, 0);
        this.entity.translateLocal(0, 0, this.distance);
    }
}
