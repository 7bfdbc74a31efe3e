import { Mat3, Mat4, Vec3, math } from 'playcanvas';
import type { Quat } from 'playcanvas';

import { Bounds } from '../geometry/bounds.js';
import type { BindingTarget } from '../gpu/bindings.js';
import { TEXEL_ROW_LENGTH } from '../gpu/texel-layout.js';

const corner = /* @__PURE__ */ new Vec3();

/** Grows `out` to hold a box that is moved by a matrix. */
export function addMovedBox(out: Bounds, min: readonly number[], max: readonly number[], matrix: Mat4): Bounds {
    for (let i = 0; i < 8; i++) {
        corner.set((i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]);
        matrix.transformPoint(corner, corner);
        out.addPoint(corner.x, corner.y, corner.z);
    }
    return out;
}

/** Where a lattice of cubic cells lies. Lattice space has cells of side 1, and its origin at the first node. */
export class LatticeFrame {
    readonly toWorld: Mat4;
    readonly toLattice: Mat4;

    /** The box, in lattice space and round it in the world. */
    readonly bounds = new Bounds();
    readonly worldBounds = new Bounds();

    private readonly uniforms: Record<string, Float32Array | number>;

    constructor(
        readonly centre: Vec3,
        readonly rotation: Quat,
        readonly cellSize: number,
        readonly dimensions: readonly number[]
    ) {
        const toFirstNode = new Vec3(dimensions.map((count) => ((1 - count) * cellSize) / 2));
        const origin = rotation.transformVector(toFirstNode).add(centre);
        this.toWorld = new Mat4().setTRS(origin, rotation, new Vec3(cellSize, cellSize, cellSize));
        this.toLattice = new Mat4().invert(this.toWorld);
        this.bounds.addPoint(-0.5, -0.5, -0.5);
        this.bounds.addPoint(dimensions[0] - 0.5, dimensions[1] - 0.5, dimensions[2] - 0.5);
        addMovedBox(this.worldBounds, this.bounds.min, this.bounds.max, this.toWorld);
        this.uniforms = {
            latticeDimensions: Float32Array.from(dimensions),
            latticeOrigin: Float32Array.from(origin.toArray()),
            latticeAxes: new Mat3().setFromMat4(this.toWorld).data,
            latticeCellSize: cellSize
        };
    }

    get nodes(): number {
        return this.dimensions[0] * this.dimensions[1] * this.dimensions[2];
    }

    /** The length of an array of nodes, which fills whole rows of the atlas. */
    get paddedNodes(): number {
        return math.roundUp(this.nodes, TEXEL_ROW_LENGTH);
    }

    /** Cells along the longest side. */
    get resolution(): number {
        return Math.max(this.dimensions[0], this.dimensions[1], this.dimensions[2]);
    }

    /** How far a box of the world is from this one's world bounds; 0 if they overlap. */
    distanceTo(other: Bounds): number {
        return gapBetween(this.worldBounds, other);
    }

    bind(target: BindingTarget): void {
        for (const name in this.uniforms) {
            target.setParameter(name, this.uniforms[name]);
        }
    }
}

/** The widest gap between two boxes along any axis; 0 if they overlap. */
export function gapBetween(a: Bounds, b: Bounds): number {
    let gap = 0;
    for (let axis = 0; axis < 3; axis++) {
        gap = Math.max(gap, a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]);
    }
    return gap;
}
