// Loads the real meshes, which the test server mounts at /meshes.

import * as pc from 'playcanvas';

const THREE = '/node_modules/three';
const DRACO = `${THREE}/examples/jsm/libs/draco/gltf`;

/** A glTF file as the engine instantiates it, under `stage.world`. */
export async function loadContainer({ app, world }, url) {
    pc.dracoInitialize({
        jsUrl: `${DRACO}/draco_wasm_wrapper.js`,
        wasmUrl: `${DRACO}/draco_decoder.wasm`,
        numWorkers: 1,
        lazyInit: true
    });
    const asset = await new Promise((resolve, reject) => {
        app.assets.loadFromUrl(url, 'container', (error, loaded) =>
            error ? reject(new Error(error)) : resolve(loaded)
        );
    });
    const entity = asset.resource.instantiateRenderEntity();
    world.addChild(entity);
    return entity;
}

async function loadWithThree(url) {
    const name = { stl: 'STL', ply: 'PLY', obj: 'OBJ', glb: 'GLTF', gltf: 'GLTF' }[url.split('.').pop().toLowerCase()];
    const loader = new (await import(`${THREE}/examples/jsm/loaders/${name}Loader.js`))[`${name}Loader`]();
    const { DRACOLoader } = await import(`${THREE}/examples/jsm/loaders/DRACOLoader.js`);
    loader.setDRACOLoader?.(new DRACOLoader().setDecoderPath(`${DRACO}/`));
    return loader.loadAsync(url);
}

/** The world-space triangles of a file as three.js reads and poses it: an answer that owes nothing to the engine. */
export async function loadTriangles(url) {
    const { Mesh } = await import('three');
    const loaded = await loadWithThree(url);
    return posedTriangles(loaded.scene ?? (loaded.isBufferGeometry ? new Mesh(loaded) : loaded));
}

function posedTriangles(root) {
    const triangles = [];
    const point = root.position.clone();
    root.updateMatrixWorld(true);
    root.traverse((mesh) => {
        const { index, attributes } = mesh.geometry ?? {};
        for (let copy = 0; mesh.isMesh && copy < (mesh.isInstancedMesh ? mesh.count : 1); copy++) {
            const matrix = root.matrix.clone().identity();
            mesh.getMatrixAt?.(copy, matrix);
            matrix.premultiply(mesh.matrixWorld);
            const mirrored = matrix.determinant() < 0;
            for (let corner = 0; corner < (index ?? attributes.position).count; corner++) {
                // As glTF has it, a mirrored node's triangles wind the other way.
                const i = mirrored ? corner + 2 - 2 * (corner % 3) : corner;
                triangles.push(...mesh.getVertexPosition(index?.getX(i) ?? i, point).applyMatrix4(matrix));
            }
        }
    });
    return triangles;
}

/** Plays a file's first animation in the engine and in three.js. `triangles()` gives the latter's, at the former's time. */
export async function loadAnimated(stage, url) {
    const { AnimationMixer } = await import('three');
    const entity = await loadContainer(stage, url);
    const { anim } = entity.addComponent('anim', { activate: true }).entity;
    anim.assignAnimation('Play', stage.app.assets.getByUrl(url).resource.animations[0].resource);
    const { scene, animations } = await loadWithThree(url);
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(animations[0]).play();
    return {
        entity,
        triangles() {
            // The time that a layer reports lags that of its clip.
            mixer.setTime(anim.baseLayer._controller.animEvaluator.clips[0].time);
            return posedTriangles(scene);
        }
    };
}
