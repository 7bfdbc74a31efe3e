import { Asset, Color, CULLFACE_NONE, Entity, Mesh, MeshInstance, StandardMaterial } from 'playcanvas';
import type { AppBase, Material } from 'playcanvas';

import { runInSlices } from '../geometry/sliced-work.js';

import { withCreaseNormals } from './crease-normals.js';
import type { ShadedMesh } from './crease-normals.js';
import { scaleOf } from './options.js';
import type { SpaceOptions, UnitOptions } from './options.js';
import { readMesh } from './parse-mesh-file.js';
import type { Bytes } from './parse-mesh-file.js';
import { checkFileSize, Refusal, withFileName } from './refusal.js';

export interface LoadOptions extends SpaceOptions, UnitOptions {
    /** For the entity and for messages; by default the name of the file or asset. */
    name?: string;
    /** By default a new two-sided ivory one, which is destroyed with the entity. */
    material?: Material;
}

/**
 * Reads an STL, PLY or OBJ file into an entity that is not yet in the scene, without freezing the page. The mesh is
 * scaled to scene units about the file's origin and never recentred, so the files of one case keep their places.
 *
 * @param source - Bytes, a `File`, or a binary asset.
 * @returns Rejects with an error that names the file, the cause and the cure.
 * @example
 * app.root.addChild(await loadMeshFile(app, file, { units: 'mm' }));
 */
export async function loadMeshFile(
    app: AppBase,
    source: Bytes | Blob | Asset,
    options: LoadOptions = {}
): Promise<Entity> {
    const name = options.name ?? (source instanceof File || source instanceof Asset ? source.name : 'mesh');
    try {
        const scale = scaleOf(options);
        const data = await runInSlices(readMesh(await bytesOf(app, source), name, options));
        const shaded = await runInSlices(withCreaseNormals(data));
        for (let i = 0; i < shaded.positions.length; i++) {
            shaded.positions[i] *= scale;
        }
        return createEntity(app, name, shaded, options.material);
    } catch (error) {
        throw withFileName(error, name);
    }
}

async function bytesOf(app: AppBase, source: Bytes | Blob | Asset): Promise<Bytes> {
    if (source instanceof Blob) {
        checkFileSize(source.size);
        return source.arrayBuffer().catch(() => {
            throw new Refusal('it is a folder, or has been moved or changed. Choose the file again.');
        });
    }
    return source instanceof Asset ? loadAsset(app, source) : source;
}

async function loadAsset(app: AppBase, asset: Asset): Promise<ArrayBuffer> {
    if (asset.type !== 'binary') {
        throw new Refusal(`it is a ${asset.type} asset, not a binary one. Add .bin to its name and upload it again.`);
    }
    if (!asset.loaded) {
        await new Promise((resolve) => {
            asset.once('load', resolve);
            asset.once('error', resolve);
            app.assets.add(asset);
            app.assets.load(asset);
        });
    }
    if (!asset.resource) {
        throw new Refusal('its asset failed to load. Check that the file is at its address.');
    }
    return asset.resource as ArrayBuffer;
}

function createEntity(app: AppBase, name: string, data: ShadedMesh, material: Material | undefined): Entity {
    const mesh = new Mesh(app.graphicsDevice);
    mesh.setPositions(data.positions);
    mesh.setNormals(data.normals);
    mesh.setIndices(data.indices);
    mesh.update();

    const entity = new Entity(name, app);
    entity.addComponent('render', { meshInstances: [new MeshInstance(mesh, material ?? createMaterial(entity))] });
    return entity;
}

/** Two-sided, since scans are often open or inside out. */
function createMaterial(owner: Entity): Material {
    const material = new StandardMaterial();
    material.diffuse = new Color(0.89, 0.85, 0.76);
    material.cull = CULLFACE_NONE;
    material.twoSidedLighting = true;
    material.update();
    owner.once('destroy', () => material.destroy());
    return material;
}
