import * as pc from 'playcanvas';

import * as gridwork from '../../dist/gridwork.mjs';

import { Easel } from './easel.js';
import * as models from './models.js';
import * as reference from './reference.js';
import * as rigs from './rigs.js';
import * as shapes from './shapes.js';
import { holdToWeakDevice } from './weak-device.js';
import * as workshop from './workshop.js';

/** An app in the test page, with the shipped bundle, that moves only when a test steps it. */
export class Stage {
    pc = pc;
    gridwork = gridwork;
    shapes = shapes;
    reference = reference;
    models = models;
    rigs = rigs;
    workshop = workshop;

    /** By default the device is a bare one: default limits, and no optional feature. */
    static async create(backEnd, features = ':bare', canvas = document.querySelector('canvas')) {
        // A page may hold only so many WebGL contexts, so by default each stage takes over the last one's.
        const device = await pc.createGraphicsDevice(canvas, { deviceTypes: [backEnd + features], antialias: false });
        if (device.bare) {
            holdToWeakDevice(device);
        }
        return new Stage(new pc.Application(canvas, { graphicsDevice: device }));
    }

    constructor(app) {
        this.app = app;
        this.device = app.graphicsDevice;
        this.world = this.entity({ name: 'World', parent: app.root });
        this.resize(64, 64);
    }

    resize(width, height) {
        this.app.setCanvasFillMode(pc.FILLMODE_NONE, width, height);
        this.app.setCanvasResolution(pc.RESOLUTION_FIXED, width, height);
    }

    /** An entity, by default under `world`. It looks along `forward` if that is given. */
    entity({
        name = 'Thing',
        parent = this.world,
        position = [0, 0, 0],
        angles = [0, 0, 0],
        scale = [1, 1, 1],
        forward
    } = {}) {
        const entity = new pc.Entity(name, this.app);
        parent.addChild(entity);
        entity.setLocalPosition(...position);
        entity.setLocalEulerAngles(...angles);
        entity.setLocalScale(...scale);
        if (forward) {
            entity.setLocalRotation(new pc.Quat().setFromDirections(pc.Vec3.FORWARD, new pc.Vec3(forward).normalize()));
        }
        return entity;
    }

    /** A pc.Mesh of nine numbers a triangle. */
    mesh(triangles, type = pc.PRIMITIVE_TRIANGLES) {
        const mesh = new pc.Mesh(this.device);
        mesh.setPositions(triangles);
        mesh.setNormals(triangles.map((_, i) => Number(i % 3 === 1)));
        mesh.update(type);
        return mesh;
    }

    /** An entity that renders a pc.Mesh, a list of triangles, or a primitive by its name. */
    solid(shape, options) {
        const entity = this.entity(options);
        if (typeof shape === 'string') {
            entity.addComponent('render', { type: shape });
        } else {
            const mesh = shape instanceof pc.Mesh ? shape : this.mesh(shape);
            entity.addComponent('render', { meshInstances: [new pc.MeshInstance(mesh, new pc.StandardMaterial())] });
        }
        return entity;
    }

    /** A closed cube that reaches `half` from its centre, made of six separate planes. */
    room(half, options) {
        const room = this.entity({ name: 'Room', ...options });
        for (const angles of [
            [0, 0, 0],
            [180, 0, 0],
            [90, 0, 0],
            [-90, 0, 0],
            [0, 0, 90],
            [0, 0, -90]
        ]) {
            const side = this.entity({ parent: room, angles });
            this.solid('plane', { parent: side, position: [0, -half, 0], scale: [2 * half, 1, 2 * half] });
        }
        return room;
    }

    script(entity, type, properties) {
        return (entity.script ?? entity.addComponent('script')).create(type, { properties });
    }

    collider(entity = this.world, properties = {}) {
        return this.script(entity, gridwork.GridCollider, properties);
    }

    /** An emitter for bursts, whose particles outlive the test. */
    emitter(properties, options) {
        const defaults = { numParticles: 8192, particlesPerSecond: 0, lifetime: 1000 };
        return this.script(this.entity({ name: 'Emitter', ...options }), gridwork.GpuParticleEmitter, {
            ...defaults,
            ...properties
        });
    }

    camera(options, data) {
        const entity = this.entity({ name: 'Camera', parent: this.app.root, ...options });
        return entity.addComponent('camera', { clearColor: pc.Color.BLACK, ...data });
    }

    easel(cameraData) {
        return new Easel(this, cameraData);
    }

    /** Waits for a collider's grid and then for its clearance field, so that the open-air shortcut is in use. */
    async settle(collider) {
        await collider.whenReady();
        await collider.runtime.current.scene.clearance.built;
    }

    step(frames = 1, seconds = 1 / 60) {
        for (let i = 0; i < frames; i++) {
            this.app.update(seconds);
            this.app.render();
        }
    }

    /** Runs for some seconds at a frame rate, and calls `pose` with the time at which each frame ends. */
    animate(seconds, framesPerSecond, pose) {
        for (let frame = 1; frame <= Math.round(seconds * framesPerSecond); frame++) {
            pose(frame / framesPerSecond);
            this.step(1, 1 / framesPerSecond);
        }
    }

    /** An emitter with one particle at rest at each of some points. */
    async cloud(points, properties) {
        const emitter = this.emitter({ speed: 0, numParticles: points.length, ...properties });
        for (const point of points) {
            emitter.entity.setPosition(...point);
            emitter.burst(1);
        }
        await emitter.readCounts();
        return emitter;
    }

    /** Starts an emitter afresh with a burst, runs it at a frame rate, and gives its particles. */
    async fire(emitter, count, seconds, framesPerSecond) {
        // A read waits for the grid.
        await emitter.readCounts();
        emitter.reset();
        emitter.burst(count);
        this.step(Math.round(seconds * framesPerSecond), 1 / framesPerSecond);
        return this.particles(emitter);
    }

    /** The living particles, as `{ position, velocity }` with plain arrays. */
    async particles(emitter) {
        const { count, positions, velocities } = await emitter.readParticles();
        const triple = (values, i) => [...values.subarray(3 * i, 3 * i + 3)];
        return Array.from({ length: count }, (_, i) => ({
            position: triple(positions, i),
            velocity: triple(velocities, i)
        }));
    }

    /** How many of the living particles pass a test of their position. */
    async tally(emitter, test) {
        const { count, positions } = await emitter.readParticles();
        let passed = 0;
        for (let i = 0; i < count; i++) {
            passed += test(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
        }
        return { count, passed };
    }

    /** The name of what a collider has under each of some points on the x axis, or null. */
    async namesBelow(collider, xs) {
        const { entityAt } = await collider.traceSegments(
            Float32Array.from(xs.flatMap((x) => [x, 1, 0.01, x, -1, 0.01]))
        );
        return xs.map((_, i) => entityAt(i)?.name ?? null);
    }

    /** Renders a frame, by default without advancing time, and gives its pixels. */
    capture(seconds = 0) {
        this.step(1, seconds);
        const { width, height } = this.device.canvas;
        const context = new OffscreenCanvas(width, height).getContext('2d');
        context.drawImage(this.device.canvas, 0, 0);
        return context.getImageData(0, 0, width, height);
    }

    pixel(x, y) {
        const { data, width } = this.capture();
        return [...data.subarray(4 * (x + y * width), 4 * (x + y * width) + 3)];
    }

    /** How many pixels of a frame are not black, and the rectangle round them. */
    litArea(seconds) {
        const { data, width, height } = this.capture(seconds);
        const lit = [...Array(width * height).keys()].filter(
            (i) => data[4 * i] + data[4 * i + 1] + data[4 * i + 2] > 0
        );
        const [xs, ys] = [lit.map((i) => i % width), lit.map((i) => Math.floor(i / width))];
        return { pixels: lit.length, left: Math.min(...xs), right: Math.max(...xs), top: ys[0], bottom: ys.at(-1) };
    }

    /** The names of the passes that run during `action`. */
    passesDuring(action) {
        const names = [];
        const name = this.device.isWebGPU ? 'startComputePass' : 'startRenderPass';
        const original = this.device[name];
        this.device[name] = (pass) => {
            names.push(pass.name ?? pass);
            return original.call(this.device, pass);
        };
        action();
        delete this.device[name];
        return names.filter((pass) => pass.startsWith('Gridwork'));
    }

    /** Waits for the GPU, so that any error that it has to report is in, and destroys the app. */
    async finish() {
        await this.device.wgpu?.queue.onSubmittedWorkDone();
        await new Promise((resolve) => setTimeout(resolve, 20));
        this.app.destroy();
    }
}
