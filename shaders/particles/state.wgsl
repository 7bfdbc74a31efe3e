#include "particle.wgsl"

var<storage, read_write> particlePlaces: array<vec4u>;
var<storage, read_write> particleMotions: array<vec4u>;

fn particleLoad(index: u32) -> Particle {
    return particleUnpack(particlePlaces[index], particleMotions[index]);
}

fn particleStore(index: u32, particle: Particle) {
    particlePlaces[index] = bitcast<vec4u>(vec4f(particle.position, particle.age));
    particleMotions[index] = vec4u(bitcast<vec3u>(particle.velocity), particle.flags);
}
