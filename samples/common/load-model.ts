import { Asset, dracoInitialize, meshoptInitialize, PRIMITIVE_TRIANGLES } from 'playcanvas';
import type { AppBase, BoundingBox, ContainerResource, Entity, MeshInstance, RenderComponent } from 'playcanvas';

import { checkGlb, damagedFileError } from './check-glb.js';
import { libraryUrl } from './library.js';
import { boundsOf } from './model-bounds.js';

// Neither decoder is fetched until a model needs it.
dracoInitialize({ jsUrl: libraryUrl('draco.js'), wasmUrl: libraryUrl('draco.wasm'), lazyInit: true });
meshoptInitialize({ url: libraryUrl('meshopt.mjs') });

/** A model that is not yet in the scene. Destroying its entity frees all that was loaded for it. */
export interface Model {
    entity: Entity;
    /** The parts made of triangles. */
    surfaces: MeshInstance[];
    bounds: BoundingBox;
}

/** Loads a .glb file. Rejects with an error that gives the cause and the cure, leaving nothing behind. */
export async function loadModel(app: AppBase, file: File): Promise<Model> {
    const contents = await file.arrayBuffer();
    checkGlb(contents);

    // The URL is never fetched, but the loader caches by it: two files of one name must not share it.
    const url = URL.createObjectURL(file);
    const asset = new Asset(file.name, 'container', { url, filename: file.name, contents });
    const free = (): void => {
        asset.unload();
        app.assets.remove(asset);
        URL.revokeObjectURL(url);
    };

    const entity = await instantiate(app, asset).catch((error: unknown) => {
        free();
        throw damagedFileError(error instanceof Error ? error.message : String(error));
    });
    entity.once('destroy', free);

    const surfaces = (entity.findComponents('render') as RenderComponent[])
        .flatMap((render) => render.meshInstances)
        .filter(({ mesh }) => mesh && mesh.primitive[0].type >= PRIMITIVE_TRIANGLES);
    const bounds = boundsOf(surfaces);
    if (!bounds) {
        entity.destroy();
        throw new Error('It has no triangles for particles to hit. Export it with its meshes, not as points or lines.');
    }
    return { entity, surfaces, bounds };
}

async function instantiate(app: AppBase, asset: Asset): Promise<Entity> {
    await new Promise((resolve, reject) => {
        asset.once('load', resolve);
        asset.once('error', reject);
        app.assets.add(asset);
        app.assets.load(asset);
    });
    return (asset.resource as ContainerResource).instantiateRenderEntity();
}
