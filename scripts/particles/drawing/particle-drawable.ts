import { BLEND_NONE, CULLFACE_BACK, CULLFACE_NONE, MeshInstance, SHADER_PREPASS, ShaderMaterial } from 'playcanvas';
import type { GraphNode, Layer } from 'playcanvas';

import type { Binding, BindingTarget } from '../../gpu/bindings.js';
import type { ShaderModule } from '../../gpu/shader-module.js';
import { ShaderSwitches } from '../../gpu/shader-switches.js';
import type { SwitchedTarget } from '../../gpu/switched-kernel.js';
import type { ParticlePool } from '../particle-pool.js';

import { createGeometry } from './particle-geometry.js';
import type { ParticleGeometry, ParticleShape } from './particle-geometry.js';
import { createParticleMaterial } from './particle-material.js';

/** One draw call: a shape for each particle, with a material for each setting of its switches. */
export class ParticleDrawable implements SwitchedTarget {
    readonly geometry: ParticleGeometry;

    private readonly meshInstance: MeshInstance;
    private readonly switches = new ShaderSwitches();
    private readonly materials = new Map<string, ShaderMaterial>([['', new ShaderMaterial()]]);
    private readonly defines = new Map<string, string>();
    private layers: readonly Layer[] = [];
    private blendType: number = BLEND_NONE;
    private depthWrite = false;

    /** @param solid - Whether the shape is a mesh, which has a back to cull. */
    constructor(
        { device, ring }: ParticlePool,
        node: GraphNode,
        private readonly shader: ShaderModule,
        shape: ParticleShape,
        readonly solid: boolean
    ) {
        this.geometry = createGeometry(device, shape, ring.capacity);
        // The mesh's default box is at the emitter, which is where the layer should sort the particles. The engine
        // culls before they have moved, so that is left to `show`.
        this.meshInstance = new MeshInstance(this.geometry.mesh, this.material, node);
        this.meshInstance.setInstancing(true, false);
        this.meshInstance.pick = false;
        this.meshInstance.shaderPassMask &= ~(1 << SHADER_PREPASS);
        this.setSwitch('DRAW_MESH', solid);
    }

    setSwitch(name: string, on: boolean): void {
        this.switches.set(name, on);
    }

    setParameter(name: string, value: Binding): void {
        // Its types leave out storage buffers, which it takes all the same.
        (this.meshInstance as BindingTarget).setParameter(name, value);
    }

    setDefine(name: string, value: string): void {
        this.defines.set(name, value);
    }

    /** Call before the engine culls, which is when it parts the opaque from the blended. */
    place(layers: readonly Layer[], blendType: number, depthWrite: boolean): void {
        if (layers !== this.layers) {
            this.layers.forEach((layer) => layer.removeMeshInstances([this.meshInstance], true));
            layers.forEach((layer) => layer.addMeshInstances([this.meshInstance], true));
            this.layers = layers;
        }
        this.blendType = blendType;
        this.depthWrite = depthWrite;
        this.refresh(this.meshInstance.material as ShaderMaterial);
    }

    /** Draws so many particles for the camera that is about to render, with the switches as they are now. */
    show(wanted: number): void {
        const { meshInstance, geometry } = this;
        const count = Math.min(wanted, geometry.mostDrawn);
        meshInstance.instancingCount = Math.ceil(count / geometry.copies);
        if (count > 0) {
            // The instances share the particles evenly, so that a few do not pay for thousands.
            const copies = Math.ceil(count / meshInstance.instancingCount);
            geometry.mesh.primitive[0].count = copies * geometry.indicesPerCopy;
            this.setParameter('lookCopies', copies);

            const { material } = this;
            this.refresh(material);
            if (meshInstance.material !== material) {
                meshInstance.material = material;
            }
        }
    }

    destroy(): void {
        this.place([], this.blendType, this.depthWrite);
        this.meshInstance.destroy();
        this.materials.forEach((material) => material.destroy());
    }

    private get material(): ShaderMaterial {
        const { materials, switches } = this;
        const material = materials.get(switches.key) ?? createParticleMaterial(this.shader, switches);
        materials.set(switches.key, material);
        return material;
    }

    private refresh(material: ShaderMaterial): void {
        const cull = this.solid ? CULLFACE_BACK : CULLFACE_NONE;
        const { blendType, depthWrite } = this;
        let changed = material.blendType !== blendType || material.depthWrite !== depthWrite || material.cull !== cull;
        for (const [name, value] of this.defines) {
            changed ||= material.defines.get(name) !== value;
        }
        if (changed) {
            Object.assign(material, { blendType, depthWrite, cull });
            this.defines.forEach((value, name) => material.setDefine(name, value));
            material.update();
        }
    }
}
