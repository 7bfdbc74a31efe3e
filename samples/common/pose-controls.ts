import { Gizmo, Quat, RotateGizmo, ScaleGizmo, TranslateGizmo, Vec3 } from 'playcanvas';
import type { Entity, TransformGizmo } from 'playcanvas';

import type { DockingAnalyzer, GridCollider } from 'playcanvas-gridwork';

import { listenForGestures } from './gestures.js';
import type { OrbitCamera } from './orbit-camera.js';

export type GizmoMode = 'Move' | 'Rotate' | 'Scale';

/** Rays round the pointer whose normals are averaged, so that one rough triangle does not decide the tilt. */
const PROBES = 8;

/** The engine's gizmos on a part, an orbiting camera, and a double click that sets the part down on its target. */
export class PoseControls {
    private readonly gizmos: Record<GizmoMode, TransformGizmo>;
    private mode: GizmoMode = 'Move';
    private subject: Entity;

    /**
     * @param ground - A collider over the analyzer's target.
     * @param footprint - The radius over which the ground's slope is taken, in world units.
     */
    constructor(
        private readonly camera: OrbitCamera,
        private readonly analyzer: DockingAnalyzer,
        private readonly ground: GridCollider,
        private readonly footprint: number
    ) {
        const layer = Gizmo.createLayer(analyzer.app);
        this.gizmos = {
            Move: new TranslateGizmo(camera.component, layer),
            Rotate: new RotateGizmo(camera.component, layer),
            Scale: new ScaleGizmo(camera.component, layer)
        };
        Object.values(this.gizmos).forEach((gizmo) => Object.assign(gizmo, { coordSpace: 'local', size: 1.2 }));
        this.subject = analyzer.entity;
        this.setMode('Move');

        // After the gizmos, so that they have the first claim on a press.
        const { canvas } = analyzer.app.graphicsDevice;
        listenForGestures(canvas, { orbit: (dx, dy) => camera.orbit(dx, dy), zoom: (factor) => camera.zoom(factor) });
        canvas.addEventListener('dblclick', ({ offsetX, offsetY }) => {
            const { component } = camera;
            this.setDown(
                camera.entity.getPosition().clone(),
                component.screenToWorld(offsetX, offsetY, component.farClip)
            );
        });
    }

    /** Shows one gizmo, by default on what the last one was on. */
    setMode(mode = this.mode, subject = this.subject): void {
        this.gizmos[this.mode].detach();
        [this.mode, this.subject] = [mode, subject];
        this.gizmos[mode].attach(subject);
    }

    /** Puts the part where a segment meets the target, facing into it, and seats it. A miss leaves it alone. */
    async setDown(from: Vec3, to: Vec3): Promise<void> {
        const [hit] = await this.trace([[from, to]]);
        if (!hit) {
            return;
        }
        const { right, up } = this.camera.entity;
        const probes = Array.from({ length: PROBES }, (_, i): [Vec3, Vec3] => {
            const angle = (2 * Math.PI * i) / PROBES;
            const shift = new Vec3()
                .addScaled(right, this.footprint * Math.cos(angle))
                .addScaled(up, this.footprint * Math.sin(angle));
            return [from.clone().add(shift), to.clone().add(shift)];
        });
        const inwards = hit.normal.clone().mulScalar(-1);
        for (const near of await this.trace(probes)) {
            if (near && near.point.distance(hit.point) < 3 * this.footprint) {
                inwards.sub(near.normal);
            }
        }

        const { entity, insertionAxis } = this.analyzer;
        const insertion = entity.getRotation().transformVector(insertionAxis).normalize();
        entity.setRotation(new Quat().setFromDirections(insertion, inwards.normalize()).mul(entity.getRotation()));
        entity.setPosition(hit.point);
        // A lone screw has no seat.
        if ((await this.analyzer.analyze()).seat.area > 0) {
            await this.analyzer.seatAlongAxis();
        }
    }

    private async trace(segments: [Vec3, Vec3][]): Promise<({ point: Vec3; normal: Vec3 } | null)[]> {
        const { fractions, normals } = await this.ground.traceSegments(
            Float32Array.from(segments.flat().flatMap((end) => [end.x, end.y, end.z]))
        );
        return segments.map(([from, to], i) =>
            fractions[i] < 0
                ? null
                : { point: new Vec3().lerp(from, to, fractions[i]), normal: new Vec3().fromArray(normals, 3 * i) }
        );
    }
}
