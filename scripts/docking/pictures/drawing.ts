import { BLEND_NORMAL, CULLFACE_NONE, LAYERID_IMMEDIATE, Mesh, MeshInstance, StandardMaterial } from 'playcanvas';
import type { AppBase, GraphNode, Layer, Texture } from 'playcanvas';

import { transformCoordinate } from '../../geometry/affine.js';
import type { Affine } from '../../geometry/affine.js';

/** Unlit triangles or lines that show through everything. They belong to no component, so nothing measures them. */
export class Drawing {
    private readonly material = new StandardMaterial();
    private readonly mesh: Mesh;
    private readonly meshInstance: MeshInstance;
    private readonly layer: Layer | null;

    /** @param order - A greater one is drawn over a lesser. */
    constructor(app: AppBase, node: GraphNode, order: number, opacity: number, map: Texture | null = null) {
        const { material } = this;
        material.useLighting = material.useSkybox = material.useTonemap = material.useFog = false;
        material.depthTest = material.depthWrite = false;
        material.diffuse.set(0, 0, 0);
        material.emissive.set(1, 1, 1);
        material.emissiveMap = material.opacityMap = map;
        material.opacity = opacity;
        material.blendType = BLEND_NORMAL;
        material.cull = CULLFACE_NONE;
        material.update();
        this.mesh = new Mesh(app.graphicsDevice);
        this.meshInstance = new MeshInstance(this.mesh, material, node);
        this.meshInstance.visible = this.meshInstance.pick = false;
        this.meshInstance.calculateSortDistance = () => -order;
        this.layer = app.scene.layers.getLayerById(LAYERID_IMMEDIATE);
        this.layer?.addMeshInstances([this.meshInstance], true);
    }

    set visible(visible: boolean) {
        this.meshInstance.visible = visible && this.mesh.primitive[0].count > 0;
    }

    set color(css: string) {
        this.material.emissive.fromString(css);
        this.material.update();
    }

    /** @param toNode - From the frame of the points to the node's space. */
    setShape(type: number, points: ArrayLike<number>, toNode: Affine, uvs?: Float64Array): void {
        const { mesh } = this;
        const positions = new Float32Array(points.length);
        for (let i = 0; i < points.length; i += 3) {
            for (let axis = 0; axis < 3; axis++) {
                positions[i + axis] = transformCoordinate(toNode, axis, points[i], points[i + 1], points[i + 2]);
            }
        }
        mesh.primitive[0].count = 0;
        if (positions.length > 0) {
            mesh.clear();
            mesh.setPositions(positions);
            if (uvs) {
                mesh.setUvs(0, new Float32Array(uvs));
            }
            mesh.update(type);
            // The engine chooses shaders for the streams that a mesh had when it was assigned.
            this.meshInstance.mesh = mesh;
        }
    }

    destroy(): void {
        this.layer?.removeMeshInstances([this.meshInstance], true);
        this.meshInstance.destroy();
        this.material.destroy();
    }
}
