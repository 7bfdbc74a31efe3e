import * as pc from 'playcanvas';
import { StaticGeometryGenerator } from 'three-mesh-bvh';

import { swarm, writhingKnot } from '../inputs/motions.js';
import { randomSegments } from '../inputs/segments.js';
import { GridCollider, residentSegments } from '../ours/gridwork.js';
import { addEntity, addModel, createStage, stopFrames } from '../ours/stage.js';
import { residentFractions, traceResident } from '../ours/tracers.js';
import { commonAdapter } from '../page/gpu.js';
import { time, timeInTurns } from '../page/timing.js';
import { buildBvh } from '../peer/bvh.js';
import { createWebglTracer } from '../peer/webgl-tracer.js';
import { createWebgpuTracer } from '../peer/webgpu-tracer.js';

import { Referee } from './referee.js';

const FRAME = 1 / 60;

/** One geometry of a scene as it is posed, by the peer's own skinning and merging. `update` poses it again. */
function flatten(root) {
    const generator = Object.assign(new StaticGeometryGenerator(root), { attributes: ['position'], useGroups: false });
    const geometry = generator.generate();
    return { geometry, update: () => generator.generate(geometry) };
}

/** Rigid motion is a matrix to the peer on WebGPU. For all else it moves the vertices, refits and uploads. */
async function createPeer(backend, { root, geometry }, segments) {
    const count = segments.length / 6;
    let tracer, catchUp;
    if (backend === 'webgpu' && !root.isSkinnedMesh) {
        geometry.boundsTree = buildBvh(geometry);
        tracer = await createWebgpuTracer([geometry.boundsTree], count, root);
        catchUp = tracer.followTransforms;
    } else {
        const flat = flatten(root);
        const bvh = buildBvh(flat.geometry);
        tracer = await (backend === 'webgpu' ? createWebgpuTracer : createWebglTracer)([bvh], count);
        catchUp = () => {
            flat.update();
            bvh.refit();
            return tracer.followGeometry();
        };
    }
    tracer.upload(segments);
    // This compiles the kernel, which then keeps its bindings.
    await tracer.trace();
    return { adapter: tracer.adapter, catchUp, trace: tracer.trace };
}

/** The same scene as entities. Returns the model and one entity for each of the scene's nodes. */
function mirror(app, { root, geometry, nodes }) {
    const model = addModel(app, [geometry]);
    const [meshInstance] = model.children[0].render.meshInstances;
    const { mesh, material } = meshInstance;
    const entities = nodes.map(() => addEntity(app, 'node'));
    entities.forEach((entity) => entity.reparent(model));
    if (root.isSkinnedMesh) {
        const { position, skinIndex, skinWeight } = geometry.attributes;
        mesh.clear();
        mesh.setPositions(position.array);
        mesh.setIndices(geometry.index.array);
        mesh.setVertexStream(pc.SEMANTIC_BLENDINDICES, skinIndex.array, 4, undefined, pc.TYPE_UINT8);
        mesh.setVertexStream(pc.SEMANTIC_BLENDWEIGHT, skinWeight.array, 4);
        mesh.update();
        mesh.skin = new pc.Skin(
            app.graphicsDevice,
            nodes.map(() => new pc.Mat4()),
            nodes.map(() => 'node')
        );
        meshInstance.skinInstance = Object.assign(new pc.SkinInstance(mesh.skin), { bones: entities });
    } else {
        entities.forEach((entity) =>
            entity.addComponent('render', { meshInstances: [new pc.MeshInstance(mesh, material)] })
        );
        model.children[0].destroy();
    }
    return { model, entities };
}

async function createOurs(backend, scene, segments) {
    const { app, adapter } = await createStage(backend);
    stopFrames(app);
    const { model, entities } = mirror(app, scene);
    const resident = await residentSegments(model.script.create(GridCollider), segments);
    const catchUp = () => {
        scene.nodes.forEach(({ position, quaternion }, i) => {
            entities[i].setLocalPosition(position.x, position.y, position.z);
            entities[i].setLocalRotation(quaternion.x, quaternion.y, quaternion.z, quaternion.w);
        });
        app.update(FRAME);
        app.render();
    };
    return { adapter, catchUp, trace: () => traceResident(resident, segments.length / 6) };
}

const measureMotion =
    (createScene) =>
    async (row, { backend, runs, oursOnly }) => {
        const scene = createScene(row);
        scene.pose(0);
        const segments = randomSegments(flatten(scene.root).geometry, row.segments);
        const sides = {
            ours: await createOurs(backend, scene, segments),
            ...(!oursOnly && { peer: await createPeer(backend, scene, segments) })
        };
        const frames = new Map(Object.values(sides).map((side) => [side, 0]));
        const advance = async (side) => {
            frames.set(side, frames.get(side) + 1);
            scene.pose(FRAME * frames.get(side));
            const mainThread = await time(side.catchUp);
            let hits;
            return { mainThread, whole: mainThread + (await time(async () => (hits = await side.trace()))), hits };
        };

        for (const [name, side] of Object.entries(sides)) {
            // The engines' scripts need some frames to reach their speed.
            for (let i = 0; i < row.warmUpFrames; i++) {
                await advance(side);
            }
            const { hits } = await advance(side);
            new Referee([buildBvh(flatten(scene.root).geometry)], segments).check(name, residentFractions(hits));
        }
        const medians = await timeInTurns(sides, runs, async (side) => (await advance(side))[row.timed]);
        return { ...medians, adapter: commonAdapter(sides) };
    };

/** Moving every body, and then tracing segments that are already on the GPU. */
export const measureBodies = measureMotion(swarm);

/** From new bone transforms until a few segments have been traced, which shows that the GPU is ready. */
export const measureDeforming = measureMotion(writhingKnot);
