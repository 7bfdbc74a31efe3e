#include "births.wgsl"

// The emitter's position, forward and up at the first birth of this run, and their change from each birth to the next.
var<uniform> emitPose: mat3x3f;
var<uniform> emitPoseStep: mat3x3f;

var<uniform> emitInherited: vec3f;

fn kernelMain(index: u32) {
    let pose = emitPose + emitPoseStep * f32(emitRank(index));
    emitFrom(index, pose[0], launchFrame(pose[1], pose[2]), emitInherited);
}
