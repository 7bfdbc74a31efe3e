import { Vec2, Vec3 } from 'playcanvas';

import type { GridCollider } from 'playcanvas-gridwork';

import type { OrbitCamera } from '../common/orbit-camera.js';

/** How quickly the aim closes on the pointer, per second. */
const RESPONSE = 12;

/** The figure that the jet draws until the user takes over: its size in canvas heights, and radians a second. */
const SWEEP = { width: 0.3, height: 0.08, rateX: 0.7, rateY: 2.3 };

/** Follows the surface under the pointer, which it finds with the same GPU tracer that the particles use. */
export class Aim {
    /** The point to spray, in world space. */
    readonly target = new Vec3();

    private readonly surfacePoint = new Vec3();

    private readonly pointer = new Vec2();

    private sweeping = true;

    private sweepTime = 0;

    /** Whether the pointer has moved since the last trace. */
    private moved = false;

    private tracing = false;

    constructor(
        private readonly canvas: HTMLCanvasElement,
        private readonly camera: OrbitCamera,
        private readonly collider: GridCollider
    ) {}

    /** Aims at a place on the canvas, in CSS pixels. */
    pointAt(x: number, y: number): void {
        this.pointer.set(x, y);
        this.moved = true;
        this.sweeping = false;
    }

    /** Starts sweeping again from a point. */
    restart(point: Vec3): void {
        this.target.copy(point);
        this.surfacePoint.copy(point);
        this.sweeping = true;
        this.sweepTime = 0;
    }

    update(dt: number): void {
        if (this.sweeping) {
            this.sweep(dt);
        }
        // One trace at a time, so that a slow GPU answers for the latest place and not for a queue of old ones.
        if (this.moved && !this.tracing) {
            this.moved = false;
            this.tracing = true;
            this.findSurface().finally(() => (this.tracing = false));
        }
        this.target.lerp(this.target, this.surfacePoint, 1 - Math.exp(-RESPONSE * dt));
    }

    private sweep(dt: number): void {
        const { clientWidth, clientHeight } = this.canvas;
        const size = Math.min(clientWidth, clientHeight);
        this.sweepTime += dt;
        const x = clientWidth / 2 + size * SWEEP.width * Math.sin(this.sweepTime * SWEEP.rateX);
        const y = clientHeight / 2 + size * SWEEP.height * Math.sin(this.sweepTime * SWEEP.rateY);
        this.camera.component.screenToWorld(x, y, this.camera.distance, this.surfacePoint);
    }

    private async findSurface(): Promise<void> {
        const { component, distance, entity } = this.camera;
        const start = entity.getPosition().clone();
        const end = component.screenToWorld(this.pointer.x, this.pointer.y, component.farClip);
        const fraction = await this.collider
            .traceSegments(Float32Array.of(start.x, start.y, start.z, end.x, end.y, end.z))
            // A collider that cannot run has already said why, and the jet can still be aimed without it.
            .then(
                ({ fractions }) => fractions[0],
                () => -1
            );
        // Over empty space, aim as far away as the point that the camera circles.
        this.surfacePoint.lerp(start, end, fraction >= 0 ? fraction : distance / start.distance(end));
    }
}
