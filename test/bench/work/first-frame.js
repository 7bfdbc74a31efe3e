// A whole page load is timed, so this imports only what an app would: the engine, and the shipped bundle.
import * as pc from 'playcanvas';

import { finish } from '../ours/waits.js';
import { assertBackend, webglAdapterName, webgpuAdapterName } from '../page/gpu.js';
import { time } from '../page/timing.js';

const PARTICLES = 10000;

/** A ball of radius 1 about the origin, on a floor, under a lamp. */
function addScene(app, triangles) {
    const scene = new pc.Entity('Scene', app);
    const add = (name, position, components = {}) => {
        const entity = new pc.Entity(name, app);
        entity.setPosition(...position);
        Object.entries({ script: {}, ...components }).forEach(([type, data]) => entity.addComponent(type, data));
        scene.addChild(entity);
        return entity;
    };
    const bands = Math.round(Math.sqrt(triangles / 2));
    const sphere = new pc.SphereGeometry({ radius: 1, latitudeBands: bands, longitudeBands: bands });
    const ball = new pc.MeshInstance(pc.Mesh.fromGeometry(app.graphicsDevice, sphere), new pc.StandardMaterial());
    add('Ball', [0, 0, 0], { render: { meshInstances: [ball] } });
    add('Floor', [0, -1, 0], { render: { type: 'plane' } }).setLocalScale(6, 1, 6);
    add('Plate', [0, 1.05, 0], { render: { type: 'box' } }).setLocalScale(0.2, 0.1, 0.2);
    add('Lamp', [1, 2, 1], { light: { type: 'omni' } }).setEulerAngles(-90, 0, 0);
    add('Camera', [0, 1, 5], { camera: {} });
    app.root.addChild(scene);
    return scene;
}

const create = (scene, name, type, properties) => scene.findByName(name).script.create(type, { properties });

/** Each adds its component to the scene, and resolves to whether its first answer is right. */
const COMPONENTS = {
    async collider({ GridCollider }, scene) {
        const collider = create(scene, 'Ball', GridCollider);
        const { fractions } = await collider.traceSegments(Float32Array.of(3, 0, 0, -1, 0, 0));
        return Math.abs(fractions[0] - 0.5) < 0.01;
    },
    async particles({ GpuParticleEmitter, GridCollider }, scene) {
        create(scene, 'Floor', GridCollider);
        const emitter = create(scene, 'Lamp', GpuParticleEmitter, {
            particlesPerSecond: 0,
            speed: 200,
            onHit: 'stick'
        });
        await emitter.readCounts();
        emitter.burst(PARTICLES);
        emitter.step(1 / 30);
        return (await emitter.readCounts()).stuck === PARTICLES;
    },
    async docking({ DockingAnalyzer }, scene) {
        const properties = { target: scene.findByName('Ball'), millimetresPerUnit: 10 };
        const { seat } = await create(scene, 'Plate', DockingAnalyzer, properties).analyze();
        return seat.contact > 0.99;
    },
    async light({ LbmLightVolume }, scene, { lightCells }) {
        const volume = create(scene, 'Ball', LbmLightVolume, { size: new pc.Vec3(6, 6, 6), resolution: lightCells });
        await volume.converge();
        const [bounced] = await volume.sampleIrradiance(Float32Array.of(2, 0, 2), Float32Array.of(0, -1, 0));
        return bounced > 0;
    }
};

/**
 * Gives the milliseconds from the start of this page's load to its first right frame. The same scene is then made
 * again on the same device, which has the shaders by now: what that saves is the time of compiling them.
 */
export async function drawFirstFrame(row, { backend }) {
    let gridwork;
    const importing = await time(async () => (gridwork = row.component && (await import('playcanvas-gridwork'))));
    const canvas = document.body.appendChild(
        Object.assign(document.createElement('canvas'), { width: 320, height: 180 })
    );
    const device = await pc.createGraphicsDevice(canvas, { deviceTypes: [backend], antialias: false });
    assertBackend('PlayCanvas', device.deviceType, backend);
    const app = new pc.Application(canvas, { graphicsDevice: device });
    // As behind a loading screen. Frames that show nothing yet would queue up before the work that is waited for.
    app.autoRender = false;
    app.start();

    async function show() {
        const scene = addScene(app, row.triangles);
        if (row.component && !(await COMPONENTS[row.component](gridwork, scene, row))) {
            throw new Error(`The first answer of the ${row.component} is wrong.`);
        }
        app.renderNextFrame = true;
        await new Promise((resolve) => app.once('postrender', resolve));
        await finish(device);
    }

    const cold = await time(show);
    const [first, shaders] = [performance.now(), device.shaders.length];
    app.root.findByName('Scene').destroy();
    await finish(device);
    const warm = await time(show);
    const adapter = device.isWebGPU ? webgpuAdapterName(device.wgpu) : webglAdapterName(device.gl);
    app.destroy();
    return { first, importing, compiling: cold - warm, shaders, adapter };
}
