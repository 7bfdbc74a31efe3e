import { Vec3 } from 'playcanvas';
import type { Mesh } from 'playcanvas';

import type { GridCollider } from 'playcanvas-gridwork';

import type { Model } from '../common/load-model.js';

const PROBE_COUNT = 16;

/**
 * Guesses whether a model, which the collider must hold, is a place to stand in: its middle is open space with walls
 * nearly all round. So is the middle of a plain solid, which is told apart by being one mesh that faces out.
 */
export async function isInterior({ bounds, surfaces }: Model, collider: GridCollider): Promise<boolean> {
    const { center, halfExtents } = bounds;
    const isSolid = surfaces.length === 1 && surfaces[0].mesh && signedVolume(surfaces[0].mesh) > 0;
    if (isSolid || Math.min(halfExtents.x, halfExtents.z) === 0) {
        return false;
    }
    // Each probe is long enough to leave the bounds at a corner.
    const reach = 1.5;
    const probes = Array.from({ length: PROBE_COUNT }, (_, i) => {
        const angle = (2 * Math.PI * i) / PROBE_COUNT;
        const end = new Vec3(Math.cos(angle), 0, Math.sin(angle)).mul(halfExtents).mulScalar(reach).add(center);
        return [center.x, center.y, center.z, end.x, end.y, end.z];
    });
    const { fractions } = await collider.traceSegments(new Float32Array(probes.flat()));
    const distantWalls = fractions.filter((fraction) => fraction * reach > 0.5);
    return distantWalls.length >= 0.75 * PROBE_COUNT;
}

/** Positive if a triangle list faces outward. Only the sign means anything, so quantized positions need no decoding. */
function signedVolume(mesh: Mesh): number {
    const positions: number[] = [];
    const indices: number[] = [];
    const vertexCount = mesh.getPositions(positions);
    const cornerCount = mesh.getIndices(indices) || vertexCount;
    const stride = positions.length / vertexCount;
    const apex = new Vec3().fromArray(positions);
    const [a, b, c] = [new Vec3(), new Vec3(), new Vec3()];
    const read = (corner: number, result: Vec3): Vec3 =>
        result.fromArray(positions, stride * (indices[corner] ?? corner)).sub(apex);

    let volume = 0;
    for (let i = 0; i + 2 < cornerCount; i += 3) {
        volume += a.cross(read(i, a), read(i + 1, b)).dot(read(i + 2, c)) / 6;
    }
    return volume;
}
