import { Mat4, Quat } from 'playcanvas';

import { applyAffine, createAffine, determinant } from '../geometry/affine.js';
import type { Affine } from '../geometry/affine.js';

import { BodyPose } from './body-pose.js';
import { BODY_START_TEXEL, BODY_TRAVEL_TEXEL, BODY_TURN_TEXEL } from './grid-layout.js';
import type { GridFrame } from './mesh-grid.js';

/** A body that grows or shrinks by more than about this factor in one frame has not moved, but has been replaced. */
const MAX_STRETCH = 8;

/** A smaller change of a transform than this is rounding, and bends no path. */
const LEAST_BEND = 2 ** -40;

const matrix = /* @__PURE__ */ new Mat4();
const rotation = /* @__PURE__ */ new Quat();

/** How a body gets from its pose at the start of the frame to its present one: see shaders/grid/body-motion.wgsl. */
export class BodyMotion {
    readonly start = new BodyPose();

    /** How far any point travels, and how far outside the line between its ends it may be hit. */
    travel = 0;
    bulge = 0;

    /** Takes an offset from the starting anchor to that point's travel. */
    private readonly spread = createAffine();
    private readonly turn = [0, 0, 0];
    private bend = 0;

    /** Returns false if no motion leads from one pose to the other, as when the second is a mirror image. */
    set(frame: GridFrame, meshToWorld: Affine, end: BodyPose): boolean {
        const { start, spread } = this;
        if (!start.set(frame, meshToWorld)) {
            return false;
        }
        spread.set(start.worldToGrid);
        applyAffine(end.gridToWorld, spread);
        const growth = determinant(spread);
        const angle = this.findTurn();

        let [squaredSpread, squaredTravel] = [0, 0];
        for (let axis = 0; axis < 3; axis++) {
            spread[4 * axis] -= 1;
            spread[9 + axis] = end.gridToWorld[9 + axis] - start.gridToWorld[9 + axis];
            squaredSpread += spread[axis] ** 2 + spread[3 + axis] ** 2 + spread[6 + axis] ** 2;
            squaredTravel += spread[9 + axis] ** 2;
        }
        const stretch = Math.sqrt(squaredSpread);
        this.bend = stretch > LEAST_BEND ? Math.max(angle, Math.SQRT1_2 * stretch) : 0;
        this.travel = Math.sqrt(squaredTravel) + stretch * start.radius;

        // An arc stands half this far off its chord, and a path that is traced as a chord errs by no more again.
        this.bulge = this.travel * Math.tan(Math.min(this.bend, Math.PI) / 4);
        return growth > MAX_STRETCH ** -3 && stretch < 2 * MAX_STRETCH;
    }

    /** Writes its texels of the body that starts at the word `at`. */
    write(floats: Float32Array, at: number): void {
        this.start.write(floats, at + 4 * BODY_START_TEXEL);
        for (let axis = 0; axis < 3; axis++) {
            for (let column = 0; column < 4; column++) {
                floats[at + 4 * (BODY_TRAVEL_TEXEL + axis) + column] = this.spread[3 * column + axis];
            }
            floats[at + 4 * BODY_TURN_TEXEL + axis] = this.turn[axis];
        }
        floats[at + 4 * BODY_TURN_TEXEL + 3] = this.bend;
    }

    /** The shorter way round. Its error bends the way between the two poses, and moves neither. */
    private findTurn(): number {
        for (let i = 0; i < 9; i++) {
            matrix.data[i + Math.floor(i / 3)] = this.spread[i];
        }
        const { x, y, z, w } = rotation.setFromMat4(matrix);
        const sine = Math.sqrt(x * x + y * y + z * z);
        const angle = 2 * Math.atan2(sine, Math.abs(w));
        const scale = sine > 0 ? (w < 0 ? -angle : angle) / sine : 0;
        this.turn[0] = scale * x;
        this.turn[1] = scale * y;
        this.turn[2] = scale * z;
        return angle;
    }
}
