import { Vec3 } from 'playcanvas';
import { describe, expect, it } from 'vitest';

import { launchDirection } from '../../samples/foam/ballistics.ts';

const GRAVITY = new Vec3(0, -9.81, 0);

/** How near a particle comes to a point, by small steps that share nothing with the closed form. */
function closestApproach(target, launch) {
    const dt = 1e-4;
    const position = new Vec3();
    const velocity = launchDirection(target, launch, new Vec3()).mulScalar(launch.speed);
    let closest = Infinity;
    for (let t = 0; t < 3; t += dt) {
        velocity.addScaled(velocity, -launch.drag * dt).addScaled(launch.gravity, dt);
        closest = Math.min(closest, position.addScaled(velocity, dt).distance(target));
    }
    return closest;
}

describe('launchDirection', () => {
    it.each([0, 0.5, 1.5])('comes within 3 cm of a point in reach, with a drag of %d', (drag) => {
        expect(closestApproach(new Vec3(3, -1, -2), { speed: 10, gravity: GRAVITY, drag })).toBeLessThan(0.03);
    });

    it('throws for range at a point out of reach', () => {
        const direction = launchDirection(new Vec3(50, 0, 0), { speed: 10, gravity: GRAVITY, drag: 0 }, new Vec3());
        expect(direction.x).toBeCloseTo(Math.SQRT1_2, 1);
        expect(direction.y).toBeCloseTo(Math.SQRT1_2, 1);
    });

    it('points straight at the target when there is no speed', () => {
        const direction = launchDirection(new Vec3(0, 0, -4), { speed: 0, gravity: GRAVITY, drag: 0.5 }, new Vec3());
        expect(direction.toArray()).toEqual([0, 0, -1]);
    });
});
