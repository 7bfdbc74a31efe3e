import type { GraphicsDevice, StorageBuffer, WebgpuGraphicsDevice } from 'playcanvas';

import poseShader from '#shaders/grid/deforming/pose.compute.wgsl';

import type { MeshPose } from '../../geometry/mesh-pose.js';
import { submit } from '../../gpu/engine.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { Kernel } from '../../gpu/kernel.js';
import { createStorage, storageOf } from '../../gpu/storage.js';

const NOTHING = /* @__PURE__ */ new Float32Array(0);

/** Morphs and skins a mesh in compute, into either of two slots. */
export class GpuPoser {
    readonly slots: GpuArray[];

    private readonly kernels: Kernel[];
    private readonly inputs: Record<string, StorageBuffer>;

    /** The palette, and then the index and the weight of each morph target that has any effect. */
    private readonly values: Float32Array;
    private lastRunIn = -1;

    constructor(
        private readonly device: GraphicsDevice,
        rest: Float32Array,
        private readonly pose: MeshPose | null
    ) {
        const targets = pose?.deltas ?? [];
        this.values = new Float32Array((pose?.palette.length ?? 0) + 2 * targets.length);
        this.inputs = {
            poseRest: storageOf(device, 'poseRest', rest),
            poseBones: storageOf(device, 'poseBones', pose?.skin?.bones ?? NOTHING),
            poseWeights: storageOf(device, 'poseWeights', pose?.skin?.weights ?? NOTHING),
            poseValues: storageOf(device, 'poseValues', this.values),
            poseDeltas: createStorage(device, 'poseDeltas', targets.length * rest.length)
        };
        targets.forEach((deltas, i) => {
            const floats = new Float32Array(deltas).subarray(0, rest.length);
            this.inputs.poseDeltas.write(i * rest.byteLength, floats, 0, floats.length);
        });

        this.slots = [0, 1].map(() => new GpuArray(device, ['poseVertices'], rest.length / 3));
        this.kernels = this.slots.map((slot) => new Kernel('PoseVertices', slot, { main: poseShader }));
        for (const [name, buffer] of Object.entries(this.inputs)) {
            this.kernels.forEach((kernel) => kernel.setParameter(name, buffer));
        }
    }

    setRest(positions: Float32Array): void {
        this.write(this.inputs.poseRest, positions, positions.length);
    }

    run(slot: number): void {
        const { pose, values } = this;
        const paletteLength = pose?.palette.length ?? 0;
        let length = paletteLength;
        values.set(pose?.palette ?? NOTHING);
        for (let target = 0; pose && target < pose.weights.length; target++) {
            if (pose.weights[target] !== 0) {
                values[length++] = target;
                values[length++] = pose.weights[target];
            }
        }
        this.write(this.inputs.poseValues, values, length);

        const kernel = this.kernels[slot];
        kernel.setParameter('posePaletteLength', paletteLength);
        kernel.setParameter('poseValueCount', length);
        kernel.setParameter('poseVertexCount', this.slots[slot].length);
        kernel.run(0, this.slots[slot].length);
        this.lastRunIn = (this.device as WebgpuGraphicsDevice).submitVersion;
    }

    destroy(): void {
        [...this.kernels, ...this.slots, ...Object.values(this.inputs)].forEach((resource) => resource.destroy());
    }

    /** A write lands before all the work that is still to be submitted, so a run that needs the old values goes first. */
    private write(buffer: StorageBuffer, data: Float32Array, length: number): void {
        if (this.lastRunIn === (this.device as WebgpuGraphicsDevice).submitVersion) {
            submit(this.device);
        }
        buffer.write(0, data, 0, length);
    }
}
