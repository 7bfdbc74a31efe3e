import { MeshBVH, SAH } from 'three-mesh-bvh';

const LEAF_TRIANGLES = 4;

/** The peer's tuned tree. Building reorders the indices, so give it a copy of a geometry that both sides use. */
export const buildBvh = (geometry) => new MeshBVH(geometry, { strategy: SAH, targetLeafSize: LEAF_TRIANGLES });

/** The smallest traversal stack that is safe for these trees. The peer advises this over its default of 60. */
export function stackDepth(bvhs) {
    let deepest = 0;
    for (const bvh of bvhs) {
        bvh.traverse((depth) => {
            deepest = Math.max(deepest, depth);
        });
    }
    // A top-level tree over the meshes shares the stack on WebGPU.
    return deepest + 1 + bvhs.length;
}
