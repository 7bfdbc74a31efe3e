import { Vec3 } from 'playcanvas';

/** The velocity of a link, as light-layout.ts numbers them. */
export function linkVelocity(link: number): Vec3 {
    return new Vec3(link % 3, Math.floor(link / 3) % 3, Math.floor(link / 9)).subScalar(1);
}
