import { DoubleSide, Ray, Vector3 } from 'three';
import { Fn, instanceIndex, storage, uniform, wgslFn } from 'three/tsl';
import { StorageBufferAttribute, WebGPURenderer } from 'three/webgpu';
import { BVH_STACK_DEPTH, BVHComputeData } from 'three-mesh-bvh/webgpu';

import { assertBackend } from '../page/gpu.js';

import { stackDepth } from './bvh.js';

// The least that gives a signed gap along -Y: a ray back, which tells the side, and one ahead only if that is outside.
// A seat is `{ count, points, reach }`, with four floats a point. Each map takes how far the seat is lifted.

const GAP_WGSL = {
    insertion: /* wgsl */ `fn gap(point: vec3f, lift: vec3f, reach: f32) -> f32 {
        var back: IntersectionResult;
        bvh_RaycastFirstHit(Ray(point + lift, vec3f(0.0, 1.0, 0.0), 0.0), &back);
        if (back.didHit && back.side < 0.0) { return -back.dist; }
        var ahead: IntersectionResult;
        bvh_RaycastFirstHit(Ray(point + lift, vec3f(0.0, -1.0, 0.0), reach), &ahead);
        return select(1e30, ahead.dist, ahead.didHit);
    }`,
    // Here the peer takes the side from the nearest face, which is quicker than a ray and sometimes wrong.
    closest: /* wgsl */ `fn gap(point: vec3f, lift: vec3f, reach: f32) -> f32 {
        var nearest: PointQueryResult;
        bvh_ClosestPointToPoint(point + lift, &nearest);
        return sign(dot(point + lift - nearest.closestPoint, nearest.faceNormal)) * sqrt(nearest.distanceSq);
    }`
};

export async function webgpuGapMap(bvh, { count, points, reach }, metric) {
    const renderer = await new WebGPURenderer({ powerPreference: 'high-performance' }).init();
    assertBackend('three.js', renderer.backend.isWebGPUBackend ? 'webgpu' : 'webgl2', 'webgpu');
    BVH_STACK_DEPTH.value = stackDepth([bvh]);
    const data = new BVHComputeData([bvh]);
    await data.update();

    const input = storage(new StorageBufferAttribute(points, 4), 'vec4').toReadOnly();
    const output = new StorageBufferAttribute(count, 1);
    const gaps = storage(output, 'float');
    const lift = uniform(new Vector3());
    const gap = wgslFn(GAP_WGSL[metric], [
        metric === 'closest' ? data.fns.closestPointToPoint : data.fns.raycastFirstHit
    ]);
    const kernel = Fn(() => {
        gaps.element(instanceIndex).assign(gap(input.element(instanceIndex).xyz, lift, reach));
    })().compute(count);
    return async (height) => {
        lift.value.y = height;
        renderer.compute(kernel);
        return new Float32Array(await renderer.getArrayBufferAsync(output));
    };
}

export function cpuGapMap(bvh, { count, points, reach }, metric) {
    const [ray, nearest, a, b, c] = [new Ray(), {}, new Vector3(), new Vector3(), new Vector3()];
    const { index, attributes } = bvh.geometry;
    const gapOf = {
        insertion() {
            ray.direction.set(0, 1, 0);
            const back = bvh.raycastFirst(ray, DoubleSide);
            if (back?.face.normal.y > 0) {
                return -back.distance;
            }
            ray.direction.set(0, -1, 0);
            return bvh.raycastFirst(ray, DoubleSide, 0, reach)?.distance ?? 1e30;
        },
        closest() {
            const { distance, faceIndex, point } = bvh.closestPointToPoint(ray.origin, nearest);
            [a, b, c].forEach((corner, i) =>
                corner.fromBufferAttribute(attributes.position, index.getX(3 * faceIndex + i))
            );
            return Math.sign(b.sub(a).cross(c.sub(a)).dot(a.subVectors(ray.origin, point))) * distance;
        }
    }[metric];
    return (height) => {
        const gaps = new Float32Array(count);
        for (let i = 0; i < count; i++) {
            ray.origin.set(points[4 * i], height, points[4 * i + 2]);
            gaps[i] = gapOf();
        }
        return gaps;
    };
}

/** A few of the statistics that we give, for a seat of evenly spread points. */
export function gapStatistics(gaps, tolerance, reach) {
    let [measured, contact, sum, minGap] = [0, 0, 0, Infinity];
    for (let i = 0; i < gaps.length; i++) {
        if (gaps[i] <= reach) {
            measured++;
            contact += Number(Math.abs(gaps[i]) <= tolerance);
            sum += gaps[i];
            minGap = Math.min(minGap, gaps[i]);
        }
    }
    return { contact: contact / gaps.length, meanGap: sum / measured, minGap };
}
