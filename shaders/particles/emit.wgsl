#include "state.wgsl"

// The emitter's position, forward and up at the first birth of this run, and their change from each birth to the next.
var<uniform> emitPose: mat3x3f;
var<uniform> emitPoseStep: mat3x3f;

// The same for the time of birth, counted from the start of the coming step.
var<uniform> emitTime: f32;
var<uniform> emitInterval: f32;

var<uniform> emitFirstSlot: u32;
var<uniform> emitCapacity: u32;
var<uniform> emitFirstSerial: u32;
var<uniform> emitSeed: u32;
var<uniform> emitFlags: u32;
var<uniform> emitSpeed: f32;
var<uniform> emitSpeedVariation: f32;

// 1 - cos of half the cone's angle, which unlike the cosine stays exact for a narrow cone.
var<uniform> emitConeHeight: f32;

const EMIT_FULL_TURN: f32 = 6.283185307179586;

// Three numbers from 0 to 1, by the pcg3d hash of Jarzynski and Olano.
fn emitRandom(serial: u32) -> vec3f {
    var state = vec3u(serial, emitSeed, 0u) * 1664525u + 1013904223u;
    for (var i = 0; i < 2; i++) {
        state.x += state.y * state.z;
        state.y += state.z * state.x;
        state.z += state.x * state.y;
        state ^= state >> vec3u(16u);
    }
    return vec3f(state >> vec3u(8u)) / 16777216.0;
}

fn kernelMain(index: u32) {
    let rank = index - emitFirstSlot + select(0u, emitCapacity, index < emitFirstSlot);
    let pose = emitPose + emitPoseStep * f32(rank);
    let forward = normalize(pose[1]);
    let right = normalize(cross(forward, pose[2]));
    let up = cross(right, forward);

    // Equal steps of height cut equal areas from a sphere.
    let random = emitRandom(emitFirstSerial + rank);
    let height = emitConeHeight * random.x;
    let turn = EMIT_FULL_TURN * random.y;
    let direction = (1.0 - height) * forward + sqrt(height * (2.0 - height)) * normalize(cos(turn) * right + sin(turn) * up);
    let speed = emitSpeed * (1.0 + emitSpeedVariation * (2.0 * random.z - 1.0));

    particleStore(index, Particle(pose[0], -(emitTime + emitInterval * f32(rank)), speed * direction, emitFlags));
}
