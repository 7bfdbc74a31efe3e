import type { GraphicsDevice } from 'playcanvas';

import type { Affine } from '../../geometry/affine.js';
import { inChunks } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import { TREE_COUNT_BITS, TREE_LEAF, TREE_STEPS } from '../docking-layout.js';
import { eachSliced, minus, pointAt } from '../solid/points.js';
import type { Surface } from '../solid/solid.js';
import { treeCentre } from '../solid/triangle-tree.js';

const WORDS_PER_UPLOAD = 2 ** 18;

function* fill(table: GpuTable, words: Uint32Array): SlicedWork {
    table.allocate(words.length / 4);
    yield* inChunks(words.length, (from, to) => table.write(from / 4, words.subarray(from, to)), WORDS_PER_UPLOAD);
}

/** A target's surface and its tree of boxes on the GPU, for shaders/docking/closest.wgsl. */
export class TargetTree {
    private readonly nodes: GpuTable;
    private readonly triangles: GpuTable;
    private step: Float32Array | null = null;

    constructor(
        device: GraphicsDevice,
        private readonly surface: Surface
    ) {
        this.nodes = new GpuTable(device, 'closestNodes', 4);
        this.triangles = new GpuTable(device, 'closestTriangles', 4);
    }

    /** Does nothing the second time. */
    *upload(): SlicedWork {
        if (this.step) {
            return;
        }
        const { tree, kinds } = this.surface;
        const { corners, boxes, skips, firsts } = tree;
        const centre = treeCentre(tree);
        const triangles = new Float32Array(12 * kinds.length);
        yield* eachSliced(3 * kinds.length, (corner) => {
            for (let axis = 0; axis < 3; axis++) {
                triangles[4 * corner + axis] = corners[3 * corner + axis] - centre[axis];
            }
            triangles[4 * corner + 3] = kinds[Math.floor(corner / 3)];
        });

        const step = minus(pointAt(boxes, 1), pointAt(boxes, 0)).map((extent) => (extent || 1e-9) / (TREE_STEPS - 1));
        const nodes = new Uint32Array(4 * skips.length);
        yield* eachSliced(skips.length, (node) => {
            for (let axis = 0; axis < 3; axis++) {
                const from = Math.floor((boxes[6 * node + axis] - centre[axis]) / step[axis] + TREE_STEPS / 2);
                const to = Math.ceil((boxes[6 * node + 3 + axis] - centre[axis]) / step[axis] + TREE_STEPS / 2);
                nodes[4 * node + axis] = from | (to << 16);
            }
            const count = firsts[node + 1] - firsts[node];
            nodes[4 * node + 3] = count > 0 ? TREE_LEAF + (firsts[node] << TREE_COUNT_BITS) + count : skips[node];
        });
        yield* fill(this.triangles, new Uint32Array(triangles.buffer));
        yield* fill(this.nodes, nodes);
        this.step = Float32Array.from(step);
    }

    /** @param placement - From the samples' frame to the target's. */
    bind(target: BindingTarget, placement: Affine): void {
        const { tree } = this.surface;
        this.nodes.bind(target);
        this.triangles.bind(target);
        target.setParameter('closestTurn', Float32Array.from(placement.subarray(0, 9)));
        target.setParameter('closestOffset', Float32Array.from(minus(pointAt(placement, 3), treeCentre(tree))));
        target.setParameter('closestStep', this.step as Float32Array);
        target.setParameter('closestNodeCount', tree.skips.length);
    }

    destroy(): void {
        this.nodes.destroy();
        this.triangles.destroy();
    }
}
