import { Vec2 } from 'playcanvas';

const ZOOM_PER_WHEEL_PIXEL = 0.001;

export interface GestureHandlers {
    /** The left button, or one finger, is down at this place on the canvas. Without this, they orbit too. */
    point?(x: number, y: number): void;
    /** Another button, Shift and the left button, or two fingers moved by this many pixels. */
    orbit(dx: number, dy: number): void;
    /** The wheel or a pinch asks for the camera's distance to be multiplied by this. */
    zoom(factor: number): void;
}

/** Turns mouse, pen and touch input on a canvas into pointing, orbiting and zooming. */
export function listenForGestures(canvas: HTMLCanvasElement, handlers: GestureHandlers): void {
    const pointers = new Map<number, Vec2>();
    // Lasts until every finger is up, so that the last one to leave a pinch does not point.
    let orbiting = false;

    canvas.addEventListener('pointerdown', (event) => {
        // A gizmo has taken it.
        if (event.defaultPrevented) {
            return;
        }
        canvas.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, new Vec2(event.offsetX, event.offsetY));
        orbiting = pointers.size > 1 || event.button !== 0 || event.shiftKey || !handlers.point;
        if (!orbiting) {
            handlers.point?.(event.offsetX, event.offsetY);
        }
    });

    canvas.addEventListener('pointermove', (event) => {
        const previous = pointers.get(event.pointerId);
        if (!previous) {
            return;
        }
        const current = new Vec2(event.offsetX, event.offsetY);
        pointers.set(event.pointerId, current);
        if (!orbiting) {
            handlers.point?.(current.x, current.y);
            return;
        }
        handlers.orbit((current.x - previous.x) / pointers.size, (current.y - previous.y) / pointers.size);
        const other = [...pointers.values()].find((pointer) => pointer !== current);
        if (other) {
            handlers.zoom(Math.max(previous.distance(other), 1) / Math.max(current.distance(other), 1));
        }
    });

    for (const type of ['pointerup', 'pointercancel'] as const) {
        canvas.addEventListener(type, (event) => pointers.delete(event.pointerId));
    }
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener(
        'wheel',
        (event) => {
            event.preventDefault();
            handlers.zoom(Math.exp(event.deltaY * ZOOM_PER_WHEEL_PIXEL));
        },
        { passive: false }
    );
}
