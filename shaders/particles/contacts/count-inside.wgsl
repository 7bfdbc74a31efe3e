#constants "../../../scripts/particles/contacts/contact-layout.ts"
#constants "../../../scripts/particles/particle-layout.ts"
#include "../window.wgsl"
#include "triggers.wgsl"

// For each run of particles, a byte for each trigger.
var<storage, read_write> triggerOccupants: array<vec4u>;

fn kernelMain(run: u32) {
    var counts = vec4u(0u);
    for (var rank = CONTACT_RUN * run; rank < min(CONTACT_RUN * (run + 1u), particleCount); rank++) {
        let slot = particleSlotByAge(rank);
        let particle = particleUnpack(particlePlaces[slot], particleMotions[slot]);
        let inside = select(triggersTouched(particle, vec3f(0.0), TRIGGER_NOW), 0u, particlePhase(particle) == PARTICLE_DEAD);

        // The product spreads four bits over four bytes.
        counts += (((vec4u(inside) >> vec4u(0u, 4u, 8u, 12u)) & vec4u(15u)) * 0x204081u) & vec4u(0x01010101u);
    }
    triggerOccupants[run] = counts;
}
