#constants "../../../scripts/particles/drawing/drawing-layout.ts"
#constants "../../../scripts/particles/particle-layout.ts"
#include "look.wgsl"

// How a billboard or a mesh is turned and stretched.

var<private> attitudeTurns: bool = false;
var<private> attitudeFollowsMotion: bool = false;
var<private> attitudeIsRecorded: bool = false;

// See attitude-record.wgsl.
var<storage, read> attitudeRecords: array<vec4u>;

// In radians: the angle at birth and its spread, then the spin and its spread.
var<uniform> attitudeAngles: vec4f;
var<uniform> attitudeStretch: f32;

struct Attitude {
    // The cosine and the sine of its angle.
    turn: vec2f,

    // The way that it points, of any length.
    heading: vec3f,

    // From the particle to the end of its streak, which never reaches back past its birth.
    tail: vec3f
}

fn attitudeOf(look: Look) -> Attitude {
    let flies = particlePhase(look.particle) == PARTICLE_FLYING;
    let velocity = select(vec3f(0.0), look.particle.velocity, flies);
    var flown = vec4f(velocity, look.particle.age);
    if (attitudeIsRecorded) {
        let record = bitcast<vec4f>(attitudeRecords[look.slot]);
        flown = vec4f(select(record.xyz, velocity, flies), record.w);
    }
    var turn = vec2f(1.0, 0.0);
    if (attitudeTurns) {
        let random = 2.0 * vec2f(particleTrait(look.slot, TRAIT_ANGLE), particleTrait(look.slot, TRAIT_SPIN)) - 1.0;
        let angle = dot(attitudeAngles.xz + attitudeAngles.yw * random, vec2f(1.0, flown.w));
        turn = vec2f(cos(angle), sin(angle));
    }
    return Attitude(turn, flown.xyz, -min(attitudeStretch, look.particle.age) * velocity);
}
