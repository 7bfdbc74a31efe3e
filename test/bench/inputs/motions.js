import { Bone, BufferAttribute, Group, Mesh, Skeleton, SkinnedMesh } from 'three';

import { randomDirection, seededRandom } from './random.js';
import { knot, rock } from './shapes.js';

const SEED = 1;
const BONES = 32;

/** Copies of one rock that drift and tumble in a 20 m cube. `pose(seconds)` moves the `nodes`. */
export function swarm({ triangles, bodies }) {
    const random = seededRandom(SEED);
    const geometry = rock(triangles / bodies, SEED).scale(0.5, 0.5, 0.5);
    const paths = Array.from({ length: bodies }, () => ({
        home: randomDirection(random).set(random(), random(), random()).multiplyScalar(20),
        drift: randomDirection(random),
        axis: randomDirection(random)
    }));
    const nodes = paths.map(() => new Mesh(geometry));
    const root = new Group().add(...nodes);
    const pose = (seconds) => {
        paths.forEach(({ home, drift, axis }, i) => {
            nodes[i].position.copy(home).addScaledVector(drift, Math.sin(2 * seconds));
            nodes[i].quaternion.setFromAxisAngle(axis, 3 * seconds);
        });
        root.updateMatrixWorld();
    };
    return { root, geometry, nodes, pose };
}

/** A knot that writhes on a ring of bones, four to a vertex. `pose(seconds)` moves the `nodes`. */
export function writhingKnot({ triangles }) {
    const geometry = knot(triangles, SEED);
    const { uv } = geometry.attributes;
    const [indices, weights] = [new Uint8Array(4 * uv.count), new Float32Array(4 * uv.count)];
    for (let vertex = 0; vertex < uv.count; vertex++) {
        // A cubic B-spline along the tube.
        const along = BONES * uv.getX(vertex);
        const [t, s] = [along % 1, 1 - (along % 1)];
        const spline = [s ** 3, 3 * t ** 3 - 6 * t * t + 4, 3 * s ** 3 - 6 * s * s + 4, t ** 3];
        spline.forEach((weight, i) => {
            indices[4 * vertex + i] = (Math.floor(along) + i) % BONES;
            weights[4 * vertex + i] = weight / 6;
        });
    }
    geometry.setAttribute('skinIndex', new BufferAttribute(indices, 4));
    geometry.setAttribute('skinWeight', new BufferAttribute(weights, 4));

    const nodes = Array.from({ length: BONES }, () => new Bone());
    const root = new SkinnedMesh(geometry).add(...nodes);
    root.bind(new Skeleton(nodes));
    const pose = (seconds) => {
        nodes.forEach((bone, i) => {
            bone.position.set(0, 0, 0.3 * Math.sin(4 * seconds + i));
            bone.rotation.z = 0.1 * Math.sin(3 * seconds + i / 2);
        });
        root.updateMatrixWorld();
        root.skeleton.update();
    };
    return { root, geometry, nodes, pose };
}
