import { Color, Curve, Entity, FILLMODE_NONE, MeshInstance, RESOLUTION_FIXED, Vec3 } from 'playcanvas';
import { BoxGeometry } from 'three';

import { seededRandom } from '../inputs/random.js';
import { furnishedRoom } from '../inputs/room.js';
import { DockingAnalyzer, GpuParticleEmitter, GridCollider, LbmLightVolume } from '../ours/gridwork.js';
import { addCollider, addEntity, addModel, createStage, stopFrames, whenSettled } from '../ours/stage.js';
import { finish } from '../ours/waits.js';
import { commonAdapter } from '../page/gpu.js';
import { timeInTurns } from '../page/timing.js';

const [WIDTH, HEIGHT] = [320, 180];
const STEP = 1 / 60;
const FRAMES_PER_SAMPLE = 10;
const SEED = 5;

/** An app that is stepped by hand. `animate` is called before each frame, with the time. */
async function createFrames(backend) {
    const { app, adapter } = await createStage(backend);
    stopFrames(app);
    app.setCanvasFillMode(FILLMODE_NONE, WIDTH, HEIGHT);
    app.setCanvasResolution(RESOLUTION_FIXED, WIDTH, HEIGHT);
    const eye = addEntity(app, 'camera');
    eye.addComponent('camera', { clearColor: Color.BLACK });
    eye.setPosition(0, 1.5, 3.9);
    let seconds = 0;

    const side = { app, adapter, animate: null, bytes: [] };
    side.advance = async (frames) => {
        const start = performance.now();
        let mainThread = 0;
        for (let i = 0; i < frames; i++) {
            seconds += STEP;
            side.animate?.(seconds);
            const [before, heap] = [performance.now(), performance.memory?.usedJSHeapSize];
            app.update(STEP);
            app.render();
            mainThread += performance.now() - before;
            side.bytes.push(performance.memory?.usedJSHeapSize - heap);
            await finish(app.graphicsDevice);
        }
        return { mainThread: mainThread / frames, whole: (performance.now() - start) / frames };
    };
    return side;
}

/** The median, since the heap also shrinks when it is collected. Only Chromium tells its size. */
function bytesPerFrame({ bytes }, runs) {
    const timed = bytes.slice(-runs * FRAMES_PER_SAMPLE).sort((a, b) => a - b);
    return timed[timed.length >> 1];
}

async function compare(sides, { warmUpFrames, timed }, runs) {
    await sides.peer.advance(warmUpFrames);
    await sides.ours.advance(warmUpFrames);
    const times = await timeInTurns(sides, runs, async (side) => (await side.advance(FRAMES_PER_SAMPLE))[timed]);
    const [peer, ours] = [sides.peer, sides.ours].map((side) => bytesPerFrame(side, runs));
    return { ...times, adapter: commonAdapter(sides), notes: ours >= 0 ? `${peer} and ${ours} bytes a frame` : '' };
}

/** Drawing the meshes would cost both sides alike, and hide the ratio. */
const hide = (model) => model.findComponents('render').forEach((render) => (render.layers = []));

function addFountain(app, position, numParticles, collide) {
    const nozzle = addEntity(app, 'nozzle');
    nozzle.setPosition(position);
    nozzle.setEulerAngles(90, 0, 0);
    const properties = { numParticles, particlesPerSecond: numParticles, lifetime: 1, speed: 3, particleSize: 0.03 };
    return nozzle.script.create(GpuParticleEmitter, { properties: { ...properties, collide, preWarm: true } });
}

/** Many small fountains, against as many of the engine's own systems, which cannot collide. */
export async function measureEmitters(row, { backend, runs }) {
    const { emitters, particles, collide } = row;
    const sides = { peer: await createFrames(backend), ours: await createFrames(backend) };
    if (collide) {
        hide((await addCollider(sides.ours.app, furnishedRoom(row.triangles))).entity);
    }
    const random = seededRandom(SEED);
    for (let i = 0; i < emitters; i++) {
        const position = new Vec3(4 * random() - 2, 0.5 + random(), -3 * random());
        addFountain(sides.ours.app, position, particles, collide);
        const builtIn = addEntity(sides.peer.app, 'fountain');
        builtIn.setPosition(position);
        builtIn.addComponent('particlesystem', {
            numParticles: particles,
            lifetime: 1,
            rate: 1 / particles,
            initialVelocity: 0.5,
            scaleGraph: new Curve([0, 0.015]),
            preWarm: true
        });
    }
    return compare(sides, row, runs);
}

/** Crates in groups of ten, one of which slides to and fro. They are behind the camera, so the engine only culls them. */
function addCrates(side, count) {
    const model = addModel(side.app, [new BoxGeometry(0.3, 0.3, 0.3)]);
    const [{ mesh, material }] = model.children[0].render.meshInstances;
    const random = seededRandom(SEED);
    let group;
    for (let i = 1; i < count; i++) {
        if (i % 10 === 1) {
            group = new Entity('stack', side.app);
            model.addChild(group);
        }
        const crate = new Entity('crate', side.app);
        group.addChild(crate);
        crate.setPosition(60 * random() - 30, 3 * random(), 5 + 60 * random());
        crate.addComponent('render', { meshInstances: [new MeshInstance(mesh, material)] });
    }
    side.animate = (seconds) => model.children[0].setPosition(Math.sin(seconds), 0, 0);
    hide(model.children[0]);
    return model;
}

/** A large scene in which one thing moves, under a collider and a fountain. The peer is the same app without them. */
export async function measureCrowd(row, { backend, runs }) {
    const sides = { peer: await createFrames(backend), ours: await createFrames(backend) };
    addCrates(sides.peer, row.entities);
    const collider = addCrates(sides.ours, row.entities).script.create(GridCollider);
    await collider.whenReady();
    await whenSettled(collider);
    addFountain(sides.ours.app, new Vec3(0, 1, 0), 1000, true);
    return compare(sides, row, runs);
}

/** All four components when nothing changes and no particle lives. The peer is the same app without them. */
export async function measureIdle(row, { backend, runs }) {
    const sides = { peer: await createFrames(backend), ours: await createFrames(backend) };
    const [, [room, part]] = Object.values(sides).map(({ app }) => {
        const models = [furnishedRoom(row.triangles), [new BoxGeometry(0.1, 0.1, 0.1).translate(0, 0.05, 0)]];
        addEntity(app, 'lamp').addComponent('light', { type: 'omni' }).entity.setPosition(0, 2, 0);
        return models.map((geometries) => addModel(app, geometries));
    });
    const { app } = sides.ours;
    const volume = addEntity(app, 'volume').script.create(LbmLightVolume, { properties: { resolution: 8 } });
    addEntity(app, 'nozzle').script.create(GpuParticleEmitter, { properties: { particlesPerSecond: 0 } });
    const answers = Promise.all([
        room.script.create(GridCollider).whenReady(),
        part.script.create(DockingAnalyzer, { properties: { target: room.children[0] } }).analyze(),
        volume.converge()
    ]);
    while ((await Promise.race([answers, new Promise(requestAnimationFrame).then(() => null)])) === null) {
        await sides.ours.advance(1);
    }
    return compare(sides, row, runs);
}
