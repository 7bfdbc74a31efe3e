import { POSE_FORWARD, blendPoses, canBlend, createPose, isUsable } from '../emitter-pose.js';
import type { EmitterPose } from '../emitter-pose.js';

/** The emitter's way through a frame, and the part of it that one step covers. */
export class EmitterPath {
    /** The present step: its length, its poses, and how far through the frame's motion it starts and ends. */
    seconds = 1;
    readonly from = createPose();
    readonly to = createPose();
    fromShare = 1;
    toShare = 1;

    /** The emitter's latest known velocity. */
    readonly velocity = new Float64Array(3);

    private readonly start = createPose().fill(NaN);
    private readonly end = createPose().fill(NaN);

    /** The next births start from where the emitter is then, and not along the way there. */
    forget(): void {
        this.end.fill(NaN);
        this.velocity.fill(0);
    }

    /** Whether it has a pose to set off from. */
    get known(): boolean {
        return isUsable(this.end);
    }

    /** Whether its way so far has ended at a pose. */
    isAt(pose: EmitterPose): boolean {
        return this.end.every((value, i) => value === pose[i]);
    }

    /** Learns the velocity from where the emitter will be in some seconds. */
    lookAhead(pose: EmitterPose, seconds: number): void {
        if (seconds > 0) {
            for (let axis = 0; axis < 3; axis++) {
                this.velocity[axis] = (pose[axis] - this.end[axis]) / seconds || 0;
            }
        }
    }

    /** Starts a stretch of way that ends at a pose. */
    moveTo(pose: EmitterPose, seconds: number): void {
        const { start, end } = this;
        this.lookAhead(pose, seconds);
        start.set(isUsable(end) ? end : pose);
        end.set(pose);
        if (!canBlend(start, end)) {
            for (let i = POSE_FORWARD; i < start.length; i++) {
                start[i] = end[i];
            }
        }
    }

    /** Chooses one of the equal steps of that stretch. */
    chooseStep(step: number, steps: number, seconds: number): void {
        this.seconds = seconds;
        blendPoses(this.from, this.start, this.end, (this.fromShare = step / steps));
        blendPoses(this.to, this.start, this.end, (this.toShare = (step + 1) / steps));
    }

    /** For births at one pose, at the end of the frame's motion. */
    standAt(pose: EmitterPose): void {
        this.from.set(pose);
        this.to.set(pose);
        this.fromShare = this.toShare = 1;
    }
}
