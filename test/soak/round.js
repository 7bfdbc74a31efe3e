// One round of the soak, in the page: a burst is shut in a closed mesh, and looked for at the end.

import { loadTriangles } from '../support/models.js';
import { insideTest } from '../support/reference.js';
import { bounds, direction, pointInside, random } from '../support/shapes.js';

const PARTICLES = 65536;
const STEPS = 120;

/** Speeds and gravity are in sizes of the mesh. `turns` is how often it tumbles in a round. */
export const REGIMES = {
    elastic: { speed: 0.15, gravity: 0, bounce: 1, friction: 0, turns: 0 },
    fast: { speed: 2, gravity: 1, bounce: 1, friction: 0, turns: 0 },
    sliding: { speed: 0.3, gravity: 0.3, bounce: 0.4, friction: 0.05, turns: 0 },
    tumbling: { speed: 0.3, gravity: 0, bounce: 0.9, friction: 0.1, turns: 1 }
};

export class Vessel {
    static async load(stage, url) {
        const loaded = await loadTriangles(url);
        const { min, max, size } = bounds(loaded);
        // About the origin, so that rounding a reported position cannot carry it through the surface.
        const triangles = loaded.map((value, i) => Math.fround(value - (min[i % 3] + max[i % 3]) / 2));
        return new Vessel(stage, triangles, size);
    }

    constructor(stage, triangles, size) {
        Object.assign(this, { stage, triangles, size });
        // A ray through an edge can miscount, so a point is outside only if a second ray agrees.
        const upwards = insideTest(triangles);
        const sideways = insideTest(triangles.map((_, i) => triangles[i - (i % 3) + ((i + 1) % 3)]));
        this.isSurelyInside = (x, y, z) => upwards(x, y, z) && sideways(y, z, x);
        this.isInside = (x, y, z) => upwards(x, y, z) || sideways(y, z, x);
    }

    /** Only the steps of particles that are still moving at the end are counted, since a sleeper traces nothing. */
    async soak(regime, seed) {
        const { stage, size } = this;
        const entity = stage.solid(this.triangles);
        await stage.settle(stage.collider(entity));
        const { speed, gravity, turns, ...response } = REGIMES[regime];
        const next = random(seed);
        const emitter = stage.emitter(
            {
                ...response,
                seed,
                numParticles: PARTICLES,
                speed: speed * size,
                speedVariation: 0.9,
                spreadAngle: 360,
                gravity: new stage.pc.Vec3(direction(next)).mulScalar(gravity * size)
            },
            { position: pointInside(this.triangles, this.isSurelyInside, next) }
        );
        const axis = new stage.pc.Vec3(direction(next));
        emitter.burst(PARTICLES);
        await emitter.readCounts();
        for (let step = 1; step <= STEPS; step++) {
            entity.setLocalRotation(new stage.pc.Quat().setFromAxisAngle(axis, (360 * turns * (step % STEPS)) / STEPS));
            stage.step();
        }
        const { flying } = await emitter.readCounts();
        const { count, passed } = await stage.tally(emitter, this.isInside);
        [emitter.entity, entity].forEach((each) => each.destroy());
        return { steps: flying * STEPS, escaped: count - passed, lost: PARTICLES - count };
    }
}
