import { Vector3 } from 'three';

/** Mulberry32: a function that gives the same numbers in [0, 1) for the same seed. */
export function seededRandom(seed) {
    return () => {
        seed = (seed + 0x6d2b79f5) | 0;
        let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
        bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
        return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
    };
}

/** Uniform on the unit sphere. */
export function randomDirection(random) {
    return new Vector3().setFromSphericalCoords(1, Math.acos(2 * random() - 1), 2 * Math.PI * random());
}
