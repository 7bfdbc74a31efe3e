import type { GraphNode } from 'playcanvas';

import { axisLength, createAffine, isInReach, worldAffine } from '../geometry/affine.js';

/** An emitter's position, forward and up in world space, three numbers each. */
export type EmitterPose = Float64Array;

export const POSE_FORWARD = 3;
export const POSE_UP = 6;

export const UNUSABLE_POSE =
    'it emits nothing while its transform is NaN or huge, or its scale is zero. Check it and its ancestors.';

const nodeToWorld = /* @__PURE__ */ createAffine();

export function createPose(): EmitterPose {
    return new Float64Array(9);
}

export function readPose(pose: EmitterPose, node: GraphNode): EmitterPose {
    worldAffine(nodeToWorld, node);
    for (let axis = 0; axis < 3; axis++) {
        pose[axis] = nodeToWorld[9 + axis];
        pose[POSE_FORWARD + axis] = -nodeToWorld[6 + axis] / axisLength(nodeToWorld, 2);
        pose[POSE_UP + axis] = nodeToWorld[3 + axis] / axisLength(nodeToWorld, 1);
    }
    return pose;
}

/** False for an emitter that is scaled to nothing, or whose transform is not finite. */
export function isUsable(pose: EmitterPose): boolean {
    return pose.every(isInReach);
}

/** Whether the poses between two are sound. Past a right angle, blended directions shrink towards nothing. */
export function canBlend(from: EmitterPose, to: EmitterPose): boolean {
    const dot = (at: number): number => from[at] * to[at] + from[at + 1] * to[at + 1] + from[at + 2] * to[at + 2];
    return isUsable(from) && dot(POSE_FORWARD) > 0 && dot(POSE_UP) > 0;
}

export function blendPoses(out: EmitterPose, from: EmitterPose, to: EmitterPose, share: number): EmitterPose {
    for (let i = 0; i < out.length; i++) {
        out[i] = from[i] + share * (to[i] - from[i]);
    }
    return out;
}
