import type { Mesh } from 'playcanvas';

import { transformCoordinate } from '../../geometry/affine.js';
import type { Affine } from '../../geometry/affine.js';
import type { Bounds } from '../../geometry/bounds.js';
import type { MeshPose } from '../../geometry/mesh-pose.js';
import { readTriangles, triangleCount } from '../../geometry/mesh-triangles.js';
import { inChunks } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';

export const SURFACE_TRIANGLE_WORDS = 12;

/** One mesh of a surface, as it was when its triangles were weighed. */
export interface SurfaceShape {
    readonly mesh: Mesh;
    readonly pose: MeshPose | null;
    readonly transform: Affine;

    /** Round its triangles, in its own space. Weighing fills it in. */
    readonly bounds: Bounds;
}

const edges = /* @__PURE__ */ new Float64Array(6);

function doubleArea(corners: Float32Array, at: number, transform: Affine): number {
    for (let i = 0; i < 6; i++) {
        const axis = i % 3;
        const to = at + (i < 3 ? 4 : 8);
        edges[i] =
            transformCoordinate(transform, axis, corners[to], corners[to + 1], corners[to + 2]) -
            transformCoordinate(transform, axis, corners[at], corners[at + 1], corners[at + 2]);
    }
    const x = edges[1] * edges[5] - edges[2] * edges[4];
    const y = edges[2] * edges[3] - edges[0] * edges[5];
    const z = edges[0] * edges[4] - edges[1] * edges[3];
    return Math.sqrt(x * x + y * y + z * z);
}

/** The table that shaders/particles/emit-surface.wgsl chooses from: every triangle that has an area. */
export function* weighTriangles(shapes: readonly SurfaceShape[]): SlicedWork<Uint32Array> {
    const most = shapes.reduce((sum, { mesh }) => sum + triangleCount(mesh), 0);
    const words = new Uint32Array(SURFACE_TRIANGLE_WORDS * most);
    const corners = new Float32Array(words.buffer);
    const areasBefore = new Float64Array(most + 1);
    let count = 0;
    const append = (positions: Float32Array, indices: Uint32Array, triangle: number, shape: number): void => {
        const at = SURFACE_TRIANGLE_WORDS * count;
        for (let corner = 0; corner < 3; corner++) {
            const vertex = 3 * indices[3 * triangle + corner];
            shapes[shape].bounds.addPoint(positions[vertex], positions[vertex + 1], positions[vertex + 2]);
            for (let axis = 0; axis < 3; axis++) {
                corners[at + 4 * corner + axis] = positions[vertex + axis];
            }
        }
        words[at + 7] = shape;
        const area = doubleArea(corners, at, shapes[shape].transform);
        if (area > 0 && area < Infinity) {
            areasBefore[count + 1] = areasBefore[count++] + area;
        }
    };
    for (const [shape, { mesh, pose }] of shapes.entries()) {
        // It may have been destroyed since the last slice.
        if (mesh.vertexBuffer) {
            const { positions, indices } = yield* readTriangles(mesh, pose);
            yield* inChunks(indices.length / 3, (from, to) => {
                for (let triangle = from; triangle < to; triangle++) {
                    append(positions, indices, triangle, shape);
                }
            });
        }
    }
    for (let i = 0; i < count; i++) {
        words[SURFACE_TRIANGLE_WORDS * i + 3] = ((2 ** 32 - 1) * areasBefore[i]) / areasBefore[count];
    }
    return words.subarray(0, SURFACE_TRIANGLE_WORDS * count);
}
