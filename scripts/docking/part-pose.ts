import { Mat4, Quat } from 'playcanvas';
import type { Entity } from 'playcanvas';

import { createAffine, worldAffine } from '../geometry/affine.js';
import type { Affine } from '../geometry/affine.js';

import type { Deviation, DockingPose, DockingResult } from './docking-result.js';
import { frameOf } from './docking-scene.js';
import {
    composed,
    cross,
    degrees,
    distance,
    dot,
    inverse,
    magnitude,
    plus,
    pointAt,
    scaled,
    transformed
} from './solid/points.js';
import type { Point } from './solid/points.js';

export function toDockingPose(m: Affine): DockingPose {
    return { position: [...pointAt(m, 3)], axes: [0, 1, 2].map((i) => [...pointAt(m, i)]) };
}

export function fromDockingPose({ position, axes }: DockingPose): Affine {
    return Float64Array.from([...axes.flat(), ...position]);
}

/** Moves an entity so that its frame is at `pose` in the target's. Its scale stays. */
export function placeEntity(entity: Entity, target: Entity, pose: Affine, millimetresPerUnit: number): void {
    const frame = (node: Entity): Affine => frameOf(createAffine(), node, millimetresPerUnit);
    const motion = composed(composed(frame(target), pose), inverse(frame(entity)));
    const world = composed(motion, worldAffine(createAffine(), entity));
    const local = entity.parent ? composed(inverse(worldAffine(createAffine(), entity.parent)), world) : world;
    const axes = entity
        .getLocalScale()
        .toArray()
        .flatMap((size: number, i: number) => [...scaled(pointAt(local, i), 1 / size), 0]);
    entity.setLocalRotation(new Quat().setFromMat4(new Mat4().set([...axes, 0, 0, 0, 1])).normalize());
    entity.setLocalPosition(local[9], local[10], local[11]);
}

/**
 * Neutral is inserted along -Y. Superior is -Z, and anterior is +X on the right side and -X on the left.
 *
 * @param m - From the part's frame to the reference frame.
 */
export function anglesOf(m: Affine, side: string): DockingResult['angles'] {
    const sign = side === 'left' ? -1 : 1;
    const outward = scaled(pointAt(m, 2), -1);
    const [x, y, z] = outward;
    // Where +Z goes if the part is tilted from neutral by the shortest way.
    const unrolled = plus([0, 0, 1], [x, y + 1, z], -z / (y + 1));
    const down = pointAt(m, 1);
    return {
        version: degrees(Math.atan2(sign * x, y)),
        inclination: degrees(Math.atan2(-z, Math.hypot(x, y))),
        roll: sign * degrees(Math.atan2(dot(cross(unrolled, down), outward), dot(unrolled, down))) || 0
    };
}

/** How far two points and an axis of the part are from where another pose has them. */
export function deviationOf(pose: Affine, planned: Affine, entry: Point, tip: Point, axis: Point): Deviation {
    const shift = (point: Point): number => distance(transformed(pose, point), transformed(planned, point));
    const [a, b] = [pose, planned].map((m) => plus(transformed(m, axis), pointAt(m, 3), -1));
    return { entry: shift(entry), tip: shift(tip), angle: degrees(Math.atan2(magnitude(cross(a, b)), dot(a, b))) };
}
