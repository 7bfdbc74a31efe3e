import { Mat4, math, Vec3 } from 'playcanvas';
import type { Entity, WireRenderer } from 'playcanvas';

/** The directions are drawn as far as a particle goes in this many seconds. */
const DRAWN_SECONDS = 0.15;

interface EmitterValues {
    speed: number;
    spreadAngle: number;
}

/** The shape that particles are born in, and the cone of their directions. */
export function drawEmitter(wire: WireRenderer, entity: Entity, values: object): void {
    const { speed, spreadAngle } = values as EmitterValues;
    wire.transform = new Mat4().setTRS(entity.getPosition(), entity.getRotation(), Vec3.ONE);

    // A cone wider than a half-space has its rim behind the emitter.
    const reach = DRAWN_SECONDS * speed;
    const half = (spreadAngle / 2) * math.DEG_TO_RAD;
    const [radius, z] = [reach * Math.sin(half), -reach * Math.cos(half)];
    wire.circle(new Vec3(0, 0, z), Vec3.FORWARD, radius);
    for (const side of [Vec3.UP, Vec3.DOWN, Vec3.LEFT, Vec3.RIGHT]) {
        wire.line(Vec3.ZERO, new Vec3(side.x * radius, side.y * radius, z));
    }
    wire.arrow(Vec3.ZERO, new Vec3(0, 0, -reach));
}
