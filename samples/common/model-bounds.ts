import { BoundingBox, Mat4 } from 'playcanvas';
import type { MeshInstance } from 'playcanvas';

const FLOATS_PER_MATRIX = 16;

/** The world bounds of some mesh instances, or null if none has a finite size. */
export function boundsOf(meshInstances: MeshInstance[]): BoundingBox | null {
    const [first, ...others] = meshInstances.flatMap(boxesOf).filter(({ halfExtents }) => {
        const radius = halfExtents.length();
        return radius > 0 && radius < Infinity;
    });
    if (!first) {
        return null;
    }
    const bounds = new BoundingBox(first.center, first.halfExtents);
    others.forEach((box) => bounds.add(box));
    return bounds;
}

/** A box for each copy that is drawn: the engine's own box takes no account of GPU instancing. */
function boxesOf({ aabb, instancingData, mesh, node }: MeshInstance): BoundingBox[] {
    const matrices = instancingData?.vertexBuffer?.storage;
    if (!mesh || !matrices) {
        return [aabb];
    }
    const floats = matrices instanceof Float32Array ? matrices : new Float32Array(matrices as ArrayBuffer);
    return Array.from({ length: floats.length / FLOATS_PER_MATRIX }, (_, i) => {
        const pose = new Mat4();
        pose.data.set(floats.subarray(i * FLOATS_PER_MATRIX, (i + 1) * FLOATS_PER_MATRIX));
        const box = new BoundingBox();
        box.setFromTransformedAabb(mesh.aabb, pose.mul2(node.getWorldTransform(), pose));
        return box;
    });
}
