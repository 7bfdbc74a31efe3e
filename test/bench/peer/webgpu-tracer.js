import { Fn, instanceIndex, storage, vec3, wgslFn } from 'three/tsl';
import { StorageBufferAttribute, WebGPURenderer } from 'three/webgpu';
import { BVH_STACK_DEPTH, BVHComputeData } from 'three-mesh-bvh/webgpu';

import { assertBackend, webgpuAdapterName } from '../page/gpu.js';

import { stackDepth } from './bvh.js';

const TRACE_SEGMENT = /* wgsl */ `
    fn traceSegment(start: vec3f, end: vec3f) -> vec4f {
        let reach = distance(start, end);
        var hit: IntersectionResult;
        bvh_RaycastFirstHit(Ray(start, (end - start) / reach, reach), &hit);
        return select(vec4f(-1.0, 0.0, 0.0, 0.0), vec4f(hit.dist / reach, hit.normal), hit.didHit);
    }
`;

/**
 * three-mesh-bvh as a compute shader over `count` segments. A hit is four floats: fraction, then normal.
 *
 * @param {object} [placed] - A three.js object that holds copies of the trees' meshes.
 */
export async function createWebgpuTracer(bvhs, count, placed) {
    const renderer = await new WebGPURenderer({ powerPreference: 'high-performance' }).init();
    assertBackend('three.js', renderer.backend.isWebGPUBackend ? 'webgpu' : 'webgl2', 'webgpu');

    const data = new BVHComputeData(placed ?? bvhs);
    BVH_STACK_DEPTH.value = placed ? BVH_STACK_DEPTH.value : stackDepth(bvhs);
    await data.update();
    BVH_STACK_DEPTH.value = stackDepth(bvhs) + (placed ? stackDepth([data.bvh]) : 0);

    const boundNodes = Object.entries(data.storage).map(([name, { proxyNode }]) => [name, proxyNode]);

    const input = new StorageBufferAttribute(6 * count, 1);
    const output = new StorageBufferAttribute(count, 4);
    const floats = storage(input, 'float').toReadOnly();
    const point = (first) => vec3(...[0, 1, 2].map((axis) => floats.element(instanceIndex.mul(6).add(first + axis))));
    const traceSegment = wgslFn(TRACE_SEGMENT, [data.fns.raycastFirstHit]);
    const hits = storage(output, 'vec4');
    const kernel = Fn(() => {
        hits.element(instanceIndex).assign(traceSegment(point(0), point(3)));
    })().compute(count);

    async function trace() {
        renderer.compute(kernel);
        return new Float32Array(await renderer.getArrayBufferAsync(output));
    }

    return {
        adapter: webgpuAdapterName(renderer.backend.device),
        upload(segments) {
            input.array = segments;
            input.needsUpdate = true;
        },
        followTransforms: () => data.updateTransforms(),
        async followGeometry() {
            // An update makes new buffers. Handing them to the nodes that the kernel has spares it a compilation.
            await data.update();
            boundNodes.forEach(([name, node]) => (node.value = data.storage[name].value));
        },
        trace,
        // WebGPU has no blocking read.
        traceWithoutBlocking: trace
    };
}
