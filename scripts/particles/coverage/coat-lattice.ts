import type { Mesh, MeshInstance } from 'playcanvas';

import { applyAffine, axisLength, createAffine, invertAffine, worldAffine } from '../../geometry/affine.js';
import type { Affine } from '../../geometry/affine.js';

import { COAT_SPOT_CELLS } from './coat-layout.js';

/** In texels. A full texture takes 16 MB. */
const LONGEST_SIDE = 2048;

/** Cells round a mesh's box, so that a spot on its surface lies wholly inside. */
const PADDING = COAT_SPOT_CELLS / 2;

const meshToWorld = /* @__PURE__ */ createAffine();

/** The cells round one mesh instance, and where they lie in a texture: see shaders/particles/coverage/lattice.wgsl. */
export class CoatLattice {
    /** Its first texel, and the cells across and down a slice. */
    readonly block = new Float32Array(4);

    /** The number of slices, and how many are in a row. */
    readonly slices = new Float32Array(2);

    readonly mesh: Mesh;
    readonly fromMesh = createAffine();

    /** @param cellSize - In world units, at the mesh's present scale. */
    constructor(
        readonly meshInstance: MeshInstance,
        readonly cellSize: number
    ) {
        this.mesh = meshInstance.mesh as Mesh;
        const [centre, reach] = [this.mesh.aabb.center.toArray(), this.mesh.aabb.halfExtents.toArray()];
        worldAffine(meshToWorld, meshInstance.node);
        const counts = [0, 1, 2].map((axis) => {
            const scale = axisLength(meshToWorld, axis) / cellSize;
            const count = Math.ceil(2 * reach[axis] * scale) + 2 * PADDING;
            this.fromMesh[4 * axis] = scale;
            this.fromMesh[9 + axis] = count / 2 - scale * centre[axis];
            return count;
        });
        this.block.set([0, 0, counts[0], counts[1]]);
        this.slices.set([counts[2], Math.min(Math.ceil(Math.sqrt((counts[2] * counts[1]) / counts[0])), counts[2])]);
    }

    get width(): number {
        return this.block[2] * this.slices[1];
    }

    get height(): number {
        return this.block[3] * Math.ceil(this.slices[0] / this.slices[1]);
    }

    /** From the world to its cells, as its mesh is posed now. */
    fromWorld(out: Affine): Affine {
        return applyAffine(this.fromMesh, invertAffine(out, worldAffine(meshToWorld, this.meshInstance.node)));
    }
}

/** Lattices for some mesh instances, as fine as fit in one texture, and that texture's size. */
export function packLattices(
    meshInstances: readonly MeshInstance[],
    finestCell: number
): { lattices: CoatLattice[]; width: number; height: number } {
    for (let cellSize = finestCell; ; cellSize *= 1.1) {
        const lattices = meshInstances.map((meshInstance) => new CoatLattice(meshInstance, cellSize));
        let [left, top, width, height] = [0, 0, 0, 0];
        for (const lattice of lattices.toSorted((a, b) => b.height - a.height)) {
            if (left + lattice.width > LONGEST_SIDE) {
                [left, top] = [0, height];
            }
            lattice.block.set([left, top]);
            left += lattice.width;
            width = Math.max(width, left);
            height = Math.max(height, top + lattice.height);
        }
        if (width <= LONGEST_SIDE && height <= LONGEST_SIDE) {
            return { lattices, width, height };
        }
    }
}
