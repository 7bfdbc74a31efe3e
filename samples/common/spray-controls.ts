import { listenForGestures } from './gestures.js';
import type { OrbitCamera } from './orbit-camera.js';

/** The controls of a trainer: the left button or one finger squeezes a trigger and aims, and the rest move the camera. */
export class SprayControls {
    /** Whether the trigger is held. */
    squeezed = false;

    /** @param point - Takes the place on the canvas, in CSS pixels, for as long as the trigger is held. */
    constructor(canvas: HTMLCanvasElement, camera: OrbitCamera, point: (x: number, y: number) => void) {
        listenForGestures(canvas, {
            point: (x, y) => {
                this.squeezed = true;
                point(x, y);
            },
            orbit: (dx, dy) => {
                this.squeezed = false;
                camera.orbit(dx, dy);
            },
            zoom: (factor) => camera.zoom(factor)
        });
        canvas.addEventListener('lostpointercapture', () => (this.squeezed = false));
    }
}
