import { BoundingBox, Mat4, math, Vec3 } from 'playcanvas';
import type { Entity, Mesh, WireRenderer } from 'playcanvas';

import type { GpuParticleEmitter } from 'playcanvas-gridwork';

import { visitMeshes } from '../../scripts/geometry/mesh-source.js';

/** The directions are drawn as far as a particle goes in this many seconds. */
const DRAWN_SECONDS = 0.15;
const FAN_RAYS = 12;

/** With vectors as the Editor saves them. */
type EmitterValues = Omit<GpuParticleEmitter, 'emitterExtents'> & { emitterExtents: number[] };

/** The shape that particles are born in, and the spread of their directions. */
export function drawEmitter(wire: WireRenderer, entity: Entity, saved: object): void {
    const { emitterShape, emitterExtents, emitterMesh, emitterRadius, emitterRadiusInner, speed, spreadAngle } =
        saved as EmitterValues;
    const reach = DRAWN_SECONDS * speed;
    if (emitterShape === 'mesh') {
        visitMeshes(emitterMesh ?? entity, ({ mesh, node }) => {
            wire.transform = node.getWorldTransform();
            wire.box((mesh as Mesh).aabb);
        });
        return;
    }

    wire.transform = new Mat4().setTRS(entity.getPosition(), entity.getRotation(), Vec3.ONE);
    if (emitterShape === 'sphere') {
        [emitterRadius, emitterRadiusInner].forEach((radius) => wire.sphere(Vec3.ZERO, radius));
        for (const axis of [Vec3.UP, Vec3.DOWN, Vec3.LEFT, Vec3.RIGHT, Vec3.FORWARD, Vec3.BACK]) {
            wire.arrow(axis.clone().mulScalar(emitterRadius), axis.clone().mulScalar(emitterRadius + reach));
        }
        return;
    }

    wire.arrow(Vec3.ZERO, new Vec3(0, 0, -reach));
    if (emitterShape === 'fan') {
        drawFan(wire, spreadAngle, reach);
    } else {
        drawCone(wire, spreadAngle, reach, emitterShape === 'cone' ? emitterRadius : 0);
    }
    if (emitterShape === 'box') {
        wire.box(new BoundingBox(Vec3.ZERO, new Vec3(emitterExtents).mulScalar(0.5)));
    } else if (['cone', 'disc', 'ring'].includes(emitterShape)) {
        wire.circle(Vec3.ZERO, Vec3.FORWARD, emitterRadius);
        wire.circle(Vec3.ZERO, Vec3.FORWARD, emitterShape === 'disc' ? emitterRadiusInner : 0);
    }
}

/** One that is wider than a half-space has its rim behind the emitter. */
function drawCone(wire: WireRenderer, degrees: number, reach: number, mouth: number): void {
    const half = (degrees / 2) * math.DEG_TO_RAD;
    const [rim, z] = [mouth + reach * Math.sin(half), -reach * Math.cos(half)];
    wire.circle(new Vec3(0, 0, z), Vec3.FORWARD, rim);
    for (const { x, y } of [Vec3.UP, Vec3.DOWN, Vec3.LEFT, Vec3.RIGHT]) {
        wire.line(new Vec3(x * mouth, y * mouth, 0), new Vec3(x * rim, y * rim, z));
    }
}

function drawFan(wire: WireRenderer, degrees: number, reach: number): void {
    const rim = Array.from({ length: FAN_RAYS + 1 }, (_, i) => {
        const angle = (i / FAN_RAYS - 0.5) * degrees * math.DEG_TO_RAD;
        return new Vec3(reach * Math.sin(angle), 0, -reach * Math.cos(angle));
    });
    wire.loop([Vec3.ZERO, ...rim]);
}
