import {
    CURVE_LINEAR,
    Color,
    Curve,
    CurveSet,
    FILLMODE_NONE,
    PROJECTION_ORTHOGRAPHIC,
    RESOLUTION_FIXED
} from 'playcanvas';

import { furnishedRoom } from '../inputs/room.js';
import { GpuParticleEmitter } from '../ours/gridwork.js';
import { addCollider, addEntity, createStage, stopFrames } from '../ours/stage.js';
import { finish } from '../ours/waits.js';
import { commonAdapter } from '../page/gpu.js';
import { time, timeInTurns } from '../page/timing.js';

import { CONTACT_FEATURES, FEATURES, dots } from './particle-features.js';
import { SPRAYS } from './sprays.js';

const [WIDTH, HEIGHT] = [960, 540];
const STEP = 1 / 60;
const FRAMES_PER_SAMPLE = 3;

/** In metres, which is 2.7 pixels. */
const PARTICLE_SIZE = 0.03;

/** An app that is stepped by hand, whose camera sees the whole room from the side, at one scale. */
async function createView(backend, room) {
    const { app, adapter } = await createStage(backend);
    if (room) {
        // Drawing the room would cost both sides alike, and hide the ratio.
        const { entity } = await addCollider(app, room);
        entity.findComponents('render').forEach((render) => (render.layers = []));
    }
    stopFrames(app);
    app.setCanvasFillMode(FILLMODE_NONE, WIDTH, HEIGHT);
    app.setCanvasResolution(RESOLUTION_FIXED, WIDTH, HEIGHT);
    const eye = addEntity(app, 'camera');
    eye.addComponent('camera', { clearColor: Color.BLACK, projection: PROJECTION_ORTHOGRAPHIC, orthoHeight: 3 });
    eye.setPosition(20, 1.5, 0);
    eye.lookAt(0, 1.5, 0);

    function advance(frames, seconds = STEP) {
        for (let i = 0; i < frames; i++) {
            app.update(seconds);
            app.render();
        }
        return finish(app.graphicsDevice);
    }

    function litPixels() {
        app.update(STEP);
        app.render();
        const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
        context.drawImage(app.graphicsDevice.canvas, 0, 0);
        return context.getImageData(0, 0, WIDTH, HEIGHT).data.filter((red, i) => i % 4 === 0 && red > 8).length;
    }
    return { app, adapter, advance, litPixels };
}

/** @param attributesFor - Gives further attributes, for the app. */
async function ourSpray(backend, room, { position, aim, properties }, particles, attributesFor) {
    const view = await createView(backend, room);
    const nozzle = addEntity(view.app, 'nozzle');
    nozzle.setPosition(...position);
    nozzle.lookAt(...aim);
    const emitter = nozzle.script.create(GpuParticleEmitter, {
        properties: {
            ...properties,
            numParticles: particles,
            particlesPerSecond: particles / properties.lifetime,
            particleSize: PARTICLE_SIZE,
            preWarm: true,
            collide: Boolean(room),
            ...attributesFor(view.app)
        }
    });
    const { alive } = await emitter.readCounts();
    if (alive < 0.95 * particles) {
        throw new Error(`Only ${alive} of ${particles} particles are alive.`);
    }
    return view;
}

/** The built-in system has no forces, so graphs of velocity give it the fountain of SPRAYS.air. */
async function builtInFountain(backend, particles, textured) {
    const view = await createView(backend);
    const { position, properties } = SPRAYS.air;
    const velocities = (x, y, z) =>
        Object.assign(
            new CurveSet([
                [0, x],
                [0, y, 1, y - 9.81 * properties.lifetime],
                [0, z]
            ]),
            { type: CURVE_LINEAR }
        );
    const colorMap = textured ? dots(view.app) : null;
    const systems = Math.ceil(particles / view.app.graphicsDevice.maxTextureSize);
    for (let i = 0; i < systems; i++) {
        const numParticles = Math.ceil(particles / systems);
        const entity = addEntity(view.app, 'fountain');
        entity.setPosition(...position);
        entity.addComponent('particlesystem', {
            numParticles,
            lifetime: properties.lifetime,
            rate: properties.lifetime / numParticles,
            initialVelocity: 0,
            velocityGraph: velocities(-1.3, 3, -1.9),
            velocityGraph2: velocities(1.3, 3.5, 0.8),
            scaleGraph: new Curve([0, PARTICLE_SIZE / 2]),
            preWarm: true,
            colorMap
        });
    }
    await view.advance(4, properties.lifetime / 4);
    return view;
}

async function compare(sides, runs) {
    const [peer, ours] = [sides.peer.litPixels(), sides.ours.litPixels()];
    if (!(peer > 1000 && ours > 1000)) {
        throw new Error(`The peer lights ${peer} pixels and we light ${ours}; the case needs over 1000 each.`);
    }
    const sample = async (side) => (await time(() => side.advance(FRAMES_PER_SAMPLE))) / FRAMES_PER_SAMPLE;
    const times = await timeInTurns(sides, runs, sample);
    return { ...times, adapter: commonAdapter(sides), notes: `${peer} and ${ours} pixels lit` };
}

/** A frame of simulating and drawing small particles, against the engine's own system, which cannot collide. */
export async function measureAgainstBuiltIn({ spray, particles, triangles, collide, textured }, { backend, runs }) {
    const room = collide && furnishedRoom(triangles);
    const ours = await ourSpray(backend, room, SPRAYS[spray], particles, (app) => textured && { colorMap: dots(app) });
    return compare({ peer: await builtInFountain(backend, particles, textured), ours }, runs);
}

/** The same frame with one feature on. The peer is our own plain frame: a jet on a wall, or a fountain without collision. */
export async function measureFeature({ feature, particles, triangles }, { backend, runs }) {
    const room = feature in CONTACT_FEATURES ? furnishedRoom(triangles) : null;
    const side = (attributesFor) => ourSpray(backend, room, SPRAYS[room ? 'jet' : 'air'], particles, attributesFor);
    const turnOn = FEATURES[feature] ?? CONTACT_FEATURES[feature];
    return compare({ peer: await side(() => ({})), ours: await side(turnOn) }, runs);
}
