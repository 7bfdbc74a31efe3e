import { GraphNode, LAYERID_WORLD, MeshInstance } from 'playcanvas';
import type { AppBase, Layer, Material, Mesh } from 'playcanvas';

/** A mesh that is drawn in the World layer but belongs to no entity, so no grid takes it. */
export class Overlay {
    readonly node = new GraphNode('Gridwork light');
    readonly meshInstance: MeshInstance;

    private readonly layer: Layer | null;

    /** It owns the mesh and the material from then on. */
    constructor(
        app: AppBase,
        mesh: Mesh,
        readonly material: Material
    ) {
        material.update();
        this.meshInstance = new MeshInstance(mesh, material, this.node);
        Object.assign(this.meshInstance, { cull: false, pick: false });
        this.layer = app.scene.layers.getLayerById(LAYERID_WORLD);
        this.layer?.addMeshInstances([this.meshInstance]);
    }

    destroy(): void {
        this.layer?.removeMeshInstances([this.meshInstance]);
        this.meshInstance.destroy();
        this.material.destroy();
    }
}
