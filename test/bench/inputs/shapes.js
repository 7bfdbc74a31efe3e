import { SphereGeometry, TorusKnotGeometry, Vector3 } from 'three';

import { randomDirection, seededRandom } from './random.js';

const WAVES = 6;

/** Moves vertices along their normals by a sum of plane waves, which leaves seams closed. */
function roughen(geometry, { height, wavelength, seed }) {
    const random = seededRandom(seed);
    const waves = Array.from({ length: WAVES }, () => ({
        vector: randomDirection(random).multiplyScalar((2 * Math.PI * (0.5 + random())) / wavelength),
        phase: 2 * Math.PI * random()
    }));
    const { position, normal } = geometry.attributes;
    const point = new Vector3();
    const outward = new Vector3();
    for (let i = 0; i < position.count; i++) {
        point.fromBufferAttribute(position, i);
        const sum = waves.reduce((total, { vector, phase }) => total + Math.sin(vector.dot(point) + phase), 0);
        point.addScaledVector(outward.fromBufferAttribute(normal, i), (height * sum) / WAVES);
        position.setXYZ(i, point.x, point.y, point.z);
    }
    return geometry;
}

/** A bumpy torus knot, 3.5 m across, of about this many triangles. */
export function knot(triangles, seed) {
    const around = Math.round(Math.sqrt(triangles / 16));
    const geometry = new TorusKnotGeometry(1, 0.3, Math.round(triangles / (2 * around)), around);
    return roughen(geometry, { height: 0.05, wavelength: 0.25, seed });
}

/** A lumpy ball, 2 m across, of about this many triangles, with slivers at its poles. */
export function rock(triangles, seed) {
    const rings = Math.round(Math.sqrt(triangles / 4));
    return roughen(new SphereGeometry(1, 2 * rings, rings + 1), { height: 0.5, wavelength: 1, seed });
}
