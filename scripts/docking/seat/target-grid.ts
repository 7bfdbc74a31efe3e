import type { GraphicsDevice } from 'playcanvas';

import type { Affine } from '../../geometry/affine.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import type { BindingTarget } from '../../gpu/bindings.js';
import { buildGrid } from '../../grid/build-grid.js';
import { GridAtlas } from '../../grid/grid-atlas.js';
import { TRIANGLE_FLOATS } from '../../grid/mesh-grid.js';
import type { GridFrame, MeshGrid } from '../../grid/mesh-grid.js';
import { eachSliced, frameAlong, minus, plus, pointAt } from '../solid/points.js';
import type { Point } from '../solid/points.js';
import type { Surface } from '../solid/solid.js';
import { treeCentre } from '../solid/triangle-tree.js';

/** A target's faces in a grid on the GPU, for shaders/docking/walked-lines.wgsl. */
export class TargetGrid {
    private readonly atlas: GridAtlas;
    private frame!: GridFrame;

    constructor(
        device: GraphicsDevice,
        private readonly surface: Surface
    ) {
        this.atlas = new GridAtlas(device);
    }

    /** Returns false if the device cannot hold it. */
    *upload(): SlicedWork<boolean> {
        const { tree, kinds } = this.surface;
        const { corners } = tree;
        const centre = treeCentre(tree);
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
            grid.triangles[TRIANGLE_FLOATS * i + 3] = kinds[grid.sources[i]];
        });
        this.frame = grid.frame;
        return yield* this.atlas.add(grid);
    }

    /** @param placement - From the samples' frame to the target's. */
    bind(target: BindingTarget, placement: Affine): void {
        const { anchor, cellSize, corner, dimensions } = this.frame;
        const inCells = (offset: Point): Point => offset.map((value, axis) => value / cellSize[axis]);
        const line = frameAlong(pointAt(placement, 2));
        const values = {
            seatGridCorner: corner,
            seatGridDimensions: dimensions,
            seatToGrid: [0, 1, 2].flatMap((i) => inCells(pointAt(placement, i))),
            seatGridOffset: inCells(minus(pointAt(placement, 3), plus(treeCentre(this.surface.tree), anchor))),
            seatLineFrame: [0, 1, 2].flatMap((i) => cellSize.map((size, axis) => size * line[3 * i + axis]))
        };
        Object.entries(values).forEach(([name, value]) => target.setParameter(name, Float32Array.from(value)));
        this.atlas.bind(target);
    }

    destroy(): void {
        this.atlas.clear();
    }
}
