import type { GraphicsDevice } from 'playcanvas';

import type { Affine } from '../../geometry/affine.js';
import { inChunks } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import { buildGrid } from '../../grid/build-grid.js';
import { GridAtlas } from '../../grid/grid-atlas.js';
import { TRIANGLE_FLOATS } from '../../grid/mesh-grid.js';
import type { GridFrame, MeshGrid } from '../../grid/mesh-grid.js';
import { TREE_COUNT_BITS, TREE_LEAF, TREE_STEPS } from '../docking-layout.js';
import { eachSliced, frameAlong, minus, plus, pointAt } from '../solid/points.js';
import type { Point } from '../solid/points.js';
import type { Solid } from '../solid/solid.js';
import { treeCentre, treeDiameter } from '../solid/triangle-tree.js';

/** Of the target's diameter: several roundings of a coordinate that is measured from its middle. */
const LINE_WIDTH = 2 ** -22;

const WORDS_PER_UPLOAD = 2 ** 18;

function* upload(table: GpuTable, words: Uint32Array): SlicedWork {
    table.allocate(words.length / 4);
    yield* inChunks(words.length, (from, to) => table.write(from / 4, words.subarray(from, to)), WORDS_PER_UPLOAD);
}

/** A solid as the map's shaders see it: a grid, and for closest points a tree too. */
export class GpuTarget {
    private readonly atlas: GridAtlas;
    private readonly nodes: GpuTable;
    private readonly triangles: GpuTable;
    private readonly centre: Point;
    private frame!: GridFrame;
    private treeFrame: Float32Array | null = null;

    constructor(
        device: GraphicsDevice,
        readonly solid: Solid
    ) {
        this.atlas = new GridAtlas(device);
        this.nodes = new GpuTable(device, 'closestNodes', 4);
        this.triangles = new GpuTable(device, 'closestTriangles', 4);
        this.centre = treeCentre(solid.tree);
    }

    /** Returns false if the device cannot hold it. */
    *uploadGrid(): SlicedWork<boolean> {
        const { solid, centre } = this;
        const { corners } = solid.tree;
        const positions = new Float32Array(corners.length);
        const indices = new Uint32Array(corners.length / 3);
        yield* eachSliced(indices.length, (i) => {
            indices[i] = i;
            for (let axis = 0; axis < 3; axis++) {
                positions[3 * i + axis] = corners[3 * i + axis] - centre[axis];
            }
        });
        const grid = (yield* buildGrid({ positions, indices })) as MeshGrid;
        // The shader has no use for the normal that the grid keeps there.
        yield* eachSliced(grid.sources.length, (i) => {
            grid.triangles[TRIANGLE_FLOATS * i + 3] = solid.kinds[grid.sources[i]];
        });
        this.frame = grid.frame;
        return yield* this.atlas.add(grid);
    }

    /** Call after `uploadGrid`. Does nothing the second time. */
    *uploadTree(): SlicedWork {
        if (this.treeFrame) {
            return;
        }
        const { tree, kinds } = this.solid;
        const { corners, boxes, skips, firsts } = tree;
        const { cellSize } = this.frame;
        const origin = plus(this.centre, this.frame.anchor);
        const triangles = new Float32Array(TRIANGLE_FLOATS * kinds.length);
        yield* eachSliced(3 * kinds.length, (corner) => {
            for (let axis = 0; axis < 3; axis++) {
                triangles[4 * corner + axis] = (corners[3 * corner + axis] - origin[axis]) / cellSize[axis];
            }
            triangles[4 * corner + 3] = kinds[Math.floor(corner / 3)];
        });

        const low = pointAt(boxes, 0);
        const steps = minus(pointAt(boxes, 1), low).map((extent) => (extent || 1) / (TREE_STEPS - 1));
        const nodes = new Uint32Array(4 * skips.length);
        yield* eachSliced(skips.length, (node) => {
            for (let axis = 0; axis < 3; axis++) {
                const from = Math.floor((boxes[6 * node + axis] - low[axis]) / steps[axis]);
                const to = Math.ceil((boxes[6 * node + 3 + axis] - low[axis]) / steps[axis]);
                nodes[4 * node + axis] = from | (to << 16);
            }
            const count = firsts[node + 1] - firsts[node];
            nodes[4 * node + 3] = count > 0 ? TREE_LEAF + (firsts[node] << TREE_COUNT_BITS) + count : skips[node];
        });
        yield* upload(this.triangles, new Uint32Array(triangles.buffer));
        yield* upload(this.nodes, nodes);
        this.treeFrame = Float32Array.of(...cellSize, ...steps, ...this.inCells(minus(low, origin)));
    }

    /** @param placement - From the samples' frame to the solid's. */
    bind(target: BindingTarget, placement: Affine): void {
        const { anchor, cellSize, corner, dimensions } = this.frame;
        const { tree } = this.solid;
        const set = (name: string, values: readonly number[]): void =>
            target.setParameter(name, Float32Array.from(values));
        const line = frameAlong(pointAt(placement, 2));
        const columns = (column: (i: number) => Point): number[] => [0, 1, 2].flatMap(column);
        this.atlas.bind(target);
        set('seatGridCorner', corner);
        set('seatGridDimensions', dimensions);
        set(
            'seatToGrid',
            columns((i) => this.inCells(pointAt(placement, i)))
        );
        set('seatGridOffset', this.inCells(minus(pointAt(placement, 3), plus(this.centre, anchor))));
        set(
            'seatLineFrame',
            columns((i) => cellSize.map((size, axis) => size * line[3 * i + axis]))
        );
        target.setParameter('seatLineWidth', LINE_WIDTH * treeDiameter(tree));
        if (this.treeFrame) {
            this.nodes.bind(target);
            this.triangles.bind(target);
            target.setParameter('closestFrame', this.treeFrame);
            target.setParameter('closestNodeCount', tree.skips.length);
        }
    }

    destroy(): void {
        this.atlas.clear();
        this.nodes.destroy();
        this.triangles.destroy();
    }

    private inCells(offset: Point): Point {
        return offset.map((value, axis) => value / this.frame.cellSize[axis]);
    }
}
