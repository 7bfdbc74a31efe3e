import { AFFINE_LENGTH } from './affine.js';
import { Bounds } from './bounds.js';
import type { MeshPose } from './mesh-pose.js';
import { BONES_PER_VERTEX } from './skin-weights.js';
import { inChunks } from './sliced-work.js';
import type { SlicedWork } from './sliced-work.js';

/** More than posing in float32 can be off, as a share of the summed sizes of its terms. */
const POSING_ERROR = 2 ** -20;

const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

/** The box round those of some points that are finite. */
function* measurePoints(points: ArrayLike<number>, add: (point: number) => void): SlicedWork {
    yield* inChunks(Math.floor(points.length / 3), (from, to) => {
        for (let point = from; point < to; point++) {
            if (Number.isFinite(points[3 * point] + points[3 * point + 1] + points[3 * point + 2])) {
                add(point);
            }
        }
    });
}

function addPoint(bounds: Bounds, points: ArrayLike<number>, point: number): void {
    bounds.addPoint(points[3 * point], points[3 * point + 1], points[3 * point + 2]);
}

/**
 * Bounds a mesh in any pose without visiting its vertices. A skinned vertex is a mean of the places that its bones
 * would give it, so it lies within the box round all the bones' own boxes.
 */
export class PoseBounds {
    /** @param pose - Prepared, or null for a mesh that only ever has its rest positions. */
    static *create(rest: Float32Array, pose: MeshPose | null): SlicedWork<PoseBounds> {
        const skin = pose?.skin;
        const bones = Array.from({ length: skin ? pose.palette.length / AFFINE_LENGTH : 1 }, () => new Bounds());
        yield* measurePoints(rest, (vertex) => {
            if (!skin) {
                addPoint(bones[0], rest, vertex);
            }
            for (let i = BONES_PER_VERTEX * vertex; skin && i < BONES_PER_VERTEX * (vertex + 1); i++) {
                if (skin.weights[i] > 0) {
                    addPoint(bones[skin.bones[i]], rest, vertex);
                }
            }
        });

        const targets: Bounds[] = [];
        for (const deltas of pose?.deltas ?? []) {
            const bounds = new Bounds();
            bounds.addPoint(0, 0, 0);
            yield* measurePoints(deltas, (vertex) => addPoint(bounds, deltas, vertex));
            targets.push(bounds);
        }
        return new PoseBounds(pose, bones, targets);
    }

    /** The centre and reach of all that the morph targets can add to a vertex. */
    private readonly morphCentre = [0, 0, 0];
    private readonly morphReach = [0, 0, 0];

    private constructor(
        private readonly pose: MeshPose | null,
        private readonly bones: readonly Bounds[],
        private readonly targets: readonly Bounds[]
    ) {}

    /** Sets `out` to a box, of float32 numbers, round the pose as it is now. It is NaN if the pose is. */
    measure(out: Bounds): void {
        const { morphCentre, morphReach, bones } = this;
        this.measureMorph();
        const m = this.pose?.skin ? this.pose.palette : IDENTITY;
        out.clear();
        for (let bone = 0; bone < bones.length; bone++) {
            for (let axis = 0, at = AFFINE_LENGTH * bone; axis < 3 && !bones[bone].empty; axis++, at++) {
                let centre = m[at + 9];
                let reach = POSING_ERROR * Math.abs(centre);
                for (let column = 0; column < 3; column++) {
                    const shift = m[at + 3 * column] * (bones[bone].centre(column) + morphCentre[column]);
                    const spread = m[at + 3 * column] * (bones[bone].extent(column) / 2 + morphReach[column]);
                    centre += shift;
                    reach += (1 + POSING_ERROR) * Math.abs(spread) + POSING_ERROR * Math.abs(shift);
                }
                out.min[axis] = Math.min(out.min[axis], Math.fround(centre - reach));
                out.max[axis] = Math.max(out.max[axis], Math.fround(centre + reach));
            }
        }
    }

    private measureMorph(): void {
        const { pose, targets } = this;
        for (let axis = 0; axis < 3; axis++) {
            let [centre, reach] = [0, 0];
            for (let target = 0; pose && target < targets.length; target++) {
                centre += pose.weights[target] * targets[target].centre(axis);
                reach += (Math.abs(pose.weights[target]) * targets[target].extent(axis)) / 2;
            }
            this.morphCentre[axis] = centre;
            this.morphReach[axis] = reach;
        }
    }
}
