import * as pc from 'playcanvas';

import * as gridwork from '../../dist/gridwork.mjs';

import * as models from './models.js';
import * as reference from './reference.js';
import * as shapes from './shapes.js';

/** An app in the test page, with the shipped bundle, that moves only when a test steps it. */
export class Stage {
    pc = pc;
    gridwork = gridwork;
    shapes = shapes;
    reference = reference;
    models = models;

    /** The device is a bare one: default limits, and no optional feature. */
    static async create(backEnd) {
        const canvas = document.body.appendChild(document.createElement('canvas'));
        const device = await pc.createGraphicsDevice(canvas, { deviceTypes: [`${backEnd}:bare`], antialias: false });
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
        const entity = new pc.Entity(name);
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
        const defaults = { numParticles: 4096, particlesPerSecond: 0, lifetime: 1000 };
        return this.script(this.entity({ name: 'Emitter', ...options }), gridwork.GpuParticleEmitter, {
            ...defaults,
            ...properties
        });
    }

    camera(options, data) {
        const entity = this.entity({ name: 'Camera', parent: this.app.root, ...options });
        return entity.addComponent('camera', { clearColor: pc.Color.BLACK, ...data });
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

    /** Renders a frame without advancing time, and gives its RGBA pixels, top row first. */
    capture() {
        this.step(1, 0);
        const { width, height } = this.device.canvas;
        const context = new OffscreenCanvas(width, height).getContext('2d');
        context.drawImage(this.device.canvas, 0, 0);
        return context.getImageData(0, 0, width, height).data;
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

    /** Waits for the GPU, so that any error that it has to report is in. */
    async finish() {
        await this.device.wgpu?.queue.onSubmittedWorkDone();
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
}
