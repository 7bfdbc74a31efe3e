#constants "../../scripts/particles/particle-layout.ts"
#include "window.wgsl"

// For each run of particles, the corners of the box round the living. The first is followed by their top speed.
var<storage, read_write> measureLows: array<vec4u>;
var<storage, read_write> measureHighs: array<vec4u>;

fn kernelMain(index: u32) {
    var low = vec3f(1e30);
    var high = vec3f(-1e30);
    var squaredSpeed = 0.0;
    for (var i = 0u; i < PARTICLE_TALLY_LENGTH; i++) {
        let particle = particleByAge(PARTICLE_TALLY_LENGTH * index + i);
        if (particlePhase(particle) != PARTICLE_DEAD) {
            low = min(low, particleOrigin(particle) + particle.position);
            high = max(high, particleOrigin(particle) + particle.position);
            squaredSpeed = max(squaredSpeed, dot(particle.velocity, particle.velocity));
        }
    }
    measureLows[index] = bitcast<vec4u>(vec4f(low, sqrt(squaredSpeed)));
    measureHighs[index] = bitcast<vec4u>(vec4f(high, 0.0));
}
