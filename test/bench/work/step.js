import { Vec3 } from 'playcanvas';

import { furnishedRoom } from '../inputs/room.js';
import { GpuParticleEmitter } from '../ours/gridwork.js';
import { addCollider, addEntity, createStage, stopFrames } from '../ours/stage.js';
import { finish } from '../ours/waits.js';
import { commonAdapter } from '../page/gpu.js';
import { time, timeInTurns } from '../page/timing.js';

import { SPRAYS } from './sprays.js';

const STEP = 1 / 60;

/** The longest step that is still one pass: it reaches the steady state soonest. */
const WARM_UP_STEP = 1 / 30;

/** Steps between waits for the GPU, so that the latency of a wait does not dilute the ratio. */
const STEPS_PER_SAMPLE = 4;

/** The least share of the capacity that must be alive. */
const FULL = 0.95;

/** A spray at its steady state, in an app of its own that is stepped by hand. */
async function steadySpray(backend, room, { position, aim, properties }, numParticles, collide) {
    const { app, adapter } = await createStage(backend);
    await addCollider(app, room);
    stopFrames(app);

    const nozzle = addEntity(app, 'nozzle');
    nozzle.setPosition(...position);
    nozzle.lookAt(...aim);
    const emitter = nozzle.script.create(GpuParticleEmitter, {
        properties: { ...properties, numParticles, particlesPerSecond: numParticles / properties.lifetime, collide }
    });

    async function advance(steps, dt) {
        for (let i = 0; i < steps; i++) {
            app.update(dt);
            app.render();
        }
        await finish(app.graphicsDevice);
    }

    for (let elapsed = 0; elapsed < properties.lifetime; elapsed += WARM_UP_STEP) {
        await advance(1, WARM_UP_STEP);
    }
    return { adapter, emitter, advance };
}

/** Reads the particles, and returns a function that gives the share of them passing a test. */
async function census({ emitter }) {
    const { count, positions, velocities } = await emitter.readParticles();
    if (count < FULL * emitter.numParticles) {
        throw new Error(`Only ${count} of ${emitter.numParticles} particles are alive.`);
    }
    const particle = { position: new Vec3(), velocity: new Vec3() };
    return (test) => {
        let passed = 0;
        for (let i = 0; i < count; i++) {
            particle.position.fromArray(positions, 3 * i);
            particle.velocity.fromArray(velocities, 3 * i);
            passed += test(particle) ? 1 : 0;
        }
        return passed / count;
    };
}

/** One step of a full emitter, without drawing. The peer is our own step with collision off, so it is never skipped. */
export async function measureStep(row, { backend, runs }) {
    const room = furnishedRoom(row.triangles);
    const spray = SPRAYS[row.spray];
    const sides = {
        peer: await steadySpray(backend, room, spray, row.particles, false),
        ours: await steadySpray(backend, room, spray, row.particles, true)
    };
    const notes = spray.check({ on: await census(sides.ours), off: await census(sides.peer) }).join(', ');
    const sample = async (side) => (await time(() => side.advance(STEPS_PER_SAMPLE, STEP))) / STEPS_PER_SAMPLE;
    return { ...(await timeInTurns(sides, runs, sample)), adapter: commonAdapter(sides), notes };
}
