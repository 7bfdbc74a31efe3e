import { Application, createGraphicsDevice, Entity, Mesh, MeshInstance, StandardMaterial } from 'playcanvas';

import { assertBackend, webglAdapterName, webgpuAdapterName } from '../page/gpu.js';

import { GridCollider } from './gridwork.js';

/** A running PlayCanvas app on its own device. It has no camera, so its frames draw nothing. */
export async function createStage(backend) {
    const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { width: 1, height: 1 }));
    const device = await createGraphicsDevice(canvas, { deviceTypes: [backend], antialias: false });
    assertBackend('PlayCanvas', device.deviceType, backend);
    const app = new Application(canvas, { graphicsDevice: device });
    app.start();
    return { app, adapter: device.isWebGPU ? webgpuAdapterName(device.wgpu) : webglAdapterName(device.gl) };
}

/** A new entity that can take scripts. */
export function addEntity(app, name) {
    const entity = new Entity(name, app);
    entity.addComponent('script');
    app.root.addChild(entity);
    return entity;
}

/** An entity with a child for each geometry. The meshes are new each time, so no grid is cached for them. */
export function addModel(app, geometries) {
    const model = addEntity(app, 'model');
    const material = new StandardMaterial();
    for (const { attributes, index } of geometries) {
        const mesh = new Mesh(app.graphicsDevice);
        mesh.setPositions(attributes.position.array);
        if (attributes.normal) {
            mesh.setNormals(attributes.normal.array);
        }
        mesh.setIndices(index.array);
        mesh.update();
        const part = new Entity('part', app);
        part.addComponent('render', { meshInstances: [new MeshInstance(mesh, material)] });
        model.addChild(part);
    }
    return model;
}

/** Settles when the clearance field is in use. It is built after `whenReady()`, and only speeds tracing up. */
export const whenSettled = (collider) => collider.runtime.current.scene.clearance.built;

/** Resolves to a collider round the geometries, once it has no work left in the background. */
export async function addCollider(app, geometries) {
    const collider = addModel(app, geometries).script.create(GridCollider);
    await collider.whenReady();
    await whenSettled(collider);
    return collider;
}

/** Stops the app's own frames, so that only what a benchmark queues reaches the GPU. */
export const stopFrames = (app) => Application.cancelTick(app);
