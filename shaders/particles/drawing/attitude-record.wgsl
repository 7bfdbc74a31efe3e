#constants "../../../scripts/particles/particle-layout.ts"
#include "../window.wgsl"

// Each particle's velocity when it last flew, and for how long it has flown. Both stand still while it rests.
var<storage, read_write> attitudeRecords: array<vec4u>;

var<uniform> attitudeStep: f32;

// A slower particle's direction is noise.
const ATTITUDE_LEAST_SQUARED_SPEED: f32 = 1e-8;

fn kernelMain(index: u32) {
    let particle = particleUnpack(particlePlaces[index], particleMotions[index]);
    var record = select(bitcast<vec4f>(attitudeRecords[index]), vec4f(particle.velocity, particle.age), particle.age <= 0.0);
    if (particlePhase(particle) == PARTICLE_FLYING) {
        let moves = dot(particle.velocity, particle.velocity) > ATTITUDE_LEAST_SQUARED_SPEED;
        record = vec4f(select(record.xyz, particle.velocity, moves), record.w + attitudeStep);
    }
    attitudeRecords[index] = bitcast<vec4u>(record);
}
