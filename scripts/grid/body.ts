import type { Affine } from '../geometry/affine.js';
import { Bounds } from '../geometry/bounds.js';

import { BodyMotion } from './body-motion.js';
import { BodyPose } from './body-pose.js';
import {
    BODY_LATTICE_TEXEL,
    BODY_OFFSETS_TEXEL,
    BODY_STATE_TEXEL,
    GRID_DIMENSION_BITS,
    GRID_TRIANGLE_TEXELS
} from './grid-layout.js';
import { gridTriangleCount } from './mesh-grid.js';
import type { MeshGrid } from './mesh-grid.js';

/** More than the skin that shaders/grid/trace-body.wgsl puts round a body, as a share of its radius. */
const SKIN_BOUND = 2 ** -18;

/** The same for a body that moves, as a share of its radius and its travel. */
const MOVING_SKIN_BOUND = 2 ** -15;

/** More than rounding a coordinate to float32 can move it, as a share of its size. */
const ROUNDING_BOUND = 2 ** -22;

/** One placed copy of a mesh's grid. */
export class Body {
    /** Holds the triangles with `margin` to spare: for a body that moves, all through the frame. */
    readonly bounds = new Bounds();
    margin = 0;

    /** False while it is scaled to a line or a point, or its transform is not finite. */
    solid = false;

    /** Whether it is swept from another pose or shape at the start of the frame. */
    moving = false;

    private readonly pose = new BodyPose();
    private motion: BodyMotion | null = null;

    constructor(readonly grid: MeshGrid) {}

    /** Its translation is the anchor. */
    get gridToWorld(): Affine {
        return this.pose.gridToWorld;
    }

    /** @param start - Where the mesh was at the start of the frame, if it has moved or deformed since. */
    place(meshToWorld: Affine, start: Affine | null = null): void {
        const { pose, bounds, grid } = this;
        this.solid = pose.set(grid.frame, meshToWorld);
        const motion = this.solid && start ? (this.motion ??= new BodyMotion()) : null;
        this.moving = start !== null && motion !== null && motion.set(grid.frame, start, pose);
        bounds.clear();
        if (!this.solid) {
            return;
        }

        bounds.add(pose.bounds);
        let margin = SKIN_BOUND * pose.radius;
        if (motion && this.moving) {
            bounds.add(motion.start.bounds);
            margin += motion.bulge + MOVING_SKIN_BOUND * (motion.start.radius + motion.travel);
        }
        let furthest = 0;
        for (let axis = 0; axis < 3; axis++) {
            furthest = Math.max(furthest, -bounds.min[axis], bounds.max[axis]);
        }
        this.margin = margin + ROUNDING_BOUND * furthest;
        for (let axis = 0; axis < 3; axis++) {
            bounds.min[axis] -= this.margin;
            bounds.max[axis] += this.margin;
        }
    }

    /** Writes its BODY_TEXELS texels, through two views of one buffer. */
    write(floats: Float32Array, words: Uint32Array, at: number, atlasOffsets: readonly number[]): void {
        const { grid, moving } = this;
        const { corner, dimensions } = grid.frame;
        this.pose.write(floats, at);
        for (let axis = 0; axis < 3; axis++) {
            floats[at + 4 * BODY_LATTICE_TEXEL + axis] = corner[axis];
            words[at + 4 * BODY_OFFSETS_TEXEL + axis] = atlasOffsets[axis];
        }
        words[at + 4 * BODY_LATTICE_TEXEL + 3] =
            dimensions[0] | (dimensions[1] << GRID_DIMENSION_BITS) | (dimensions[2] << (2 * GRID_DIMENSION_BITS));

        const deforms = moving && grid.deformation?.underWay;
        words[at + 4 * BODY_STATE_TEXEL] = Number(moving);
        words[at + 4 * BODY_STATE_TEXEL + 1] = deforms ? GRID_TRIANGLE_TEXELS * gridTriangleCount(grid) : 0;
        if (moving) {
            this.motion?.write(floats, at);
        }
    }
}
