import { Vector3 } from 'three';

export { random as seededRandom } from '../../support/shapes.js';

/** Uniform on the unit sphere. */
export function randomDirection(random) {
    return new Vector3().setFromSphericalCoords(1, Math.acos(2 * random() - 1), 2 * Math.PI * random());
}
