import { CylinderGeometry, PlaneGeometry, SphereGeometry, TorusKnotGeometry, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

import { randomDirection, seededRandom } from './random.js';

const WAVES = 6;
const PIPE_SIDES = 16;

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

/** Rolling ground, 200 m across, of about this many triangles. */
export function hills(triangles, seed) {
    const side = Math.round(Math.sqrt(triangles / 2));
    const ground = new PlaneGeometry(200, 200, side, side).rotateX(-Math.PI / 2);
    return roughen(ground, { height: 15, wavelength: 60, seed });
}

/** Pipes of 2 m to 10 m in a 30 m hall, a quarter of them askew. Every triangle is a sliver, which suits no grid. */
export function pipework(triangles, seed) {
    const random = seededRandom(seed);
    const pipes = Array.from({ length: Math.ceil(triangles / (2 * PIPE_SIDES)) }, (_, i) => {
        const radius = 0.02 + 0.1 * random();
        const along = i % 4 === 3 ? randomDirection(random) : new Vector3().setComponent(i % 4, 1);
        return new CylinderGeometry(radius, radius, 2 + 8 * random(), PIPE_SIDES, 1, true)
            .rotateX(Math.PI / 2)
            .lookAt(along)
            .translate(30 * random(), 10 * random(), 30 * random());
    });
    return mergeGeometries(pipes);
}
