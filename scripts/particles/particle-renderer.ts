import { Color, LAYERID_WORLD, Mesh, MeshInstance, Texture } from 'playcanvas';
import type { AppBase, Asset, GraphNode, GraphicsDevice, Layer } from 'playcanvas';

import type { BindingTarget } from '../gpu/bindings.js';

import { createBillboardMaterial } from './billboard-material.js';
import { createDropletTexture } from './droplet-texture.js';
import type { EmitterSettings } from './emitter-settings.js';
import { BILLBOARD_QUADS_PER_INSTANCE } from './particle-layout.js';
import type { ParticlePool } from './particle-pool.js';

function createQuads(device: GraphicsDevice): Mesh {
    const quads = [...Array(BILLBOARD_QUADS_PER_INSTANCE).keys()];
    const mesh = new Mesh(device);
    mesh.setPositions(quads.flatMap((quad) => [-1, -1, quad, 1, -1, quad, 1, 1, quad, -1, 1, quad]));
    mesh.setIndices(quads.flatMap((quad) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * quad + corner)));
    // The default box is at the emitter, which is where the layer should sort the particles.
    mesh.update(undefined, false);
    return mesh;
}

/** Draws a pool's particles as billboards. */
export class ParticleRenderer {
    private readonly material = createBillboardMaterial();
    private readonly meshInstance: MeshInstance;
    private readonly layer: Layer | null;
    private readonly droplet: Texture;
    private readonly linearColor = new Color();
    private readonly tint = new Float32Array(4);
    private decoder = '';

    constructor(
        private readonly app: AppBase,
        node: GraphNode,
        private readonly pool: ParticlePool
    ) {
        this.droplet = createDropletTexture(pool.device);
        this.meshInstance = new MeshInstance(createQuads(pool.device), this.material, node);
        // Only the GPU knows where the particles are, so they are never culled.
        this.meshInstance.setInstancing(true, false);
        this.meshInstance.pick = false;
        this.layer = app.scene.layers.getLayerById(LAYERID_WORLD);
        this.layer?.addMeshInstances([this.meshInstance], true);
    }

    /** Call after each step, and before drawing. */
    update(settings: EmitterSettings): void {
        const { meshInstance, tint } = this;
        const { r, g, b, a } = this.linearColor.linear(settings.color);
        tint[0] = r;
        tint[1] = g;
        tint[2] = b;
        tint[3] = a * settings.opacity;

        // Its types leave out storage buffers, which it takes all the same.
        this.pool.bindWindow(meshInstance as BindingTarget);
        meshInstance.setParameter('billboardMap', this.prepareMap(settings.colorMap));
        meshInstance.setParameter('billboardColor', tint);
        meshInstance.setParameter('billboardSize', settings.particleSize);
        meshInstance.setParameter('billboardLifetime', settings.lifetime);
        meshInstance.instancingCount = Math.ceil(this.pool.ring.count / BILLBOARD_QUADS_PER_INSTANCE);
    }

    destroy(): void {
        this.layer?.removeMeshInstances([this.meshInstance], true);
        this.meshInstance.destroy();
        this.material.destroy();
        this.droplet.destroy();
    }

    /** The droplet stands in until an asset has loaded. */
    private prepareMap(colorMap: Asset | Texture | null): Texture {
        if (colorMap && !(colorMap instanceof Texture) && !colorMap.loaded) {
            this.app.assets.load(colorMap);
        }
        const chosen = colorMap instanceof Texture ? colorMap : colorMap?.resource;
        const texture = chosen instanceof Texture ? chosen : this.droplet;

        const decoder = texture.encoding === 'srgb' ? 'decodeGamma' : 'decodeLinear';
        if (decoder !== this.decoder) {
            this.decoder = decoder;
            this.material.setDefine('{BILLBOARD_DECODE}', decoder);
            this.material.update();
        }
        return texture;
    }
}
