#constants "../../scripts/particles/contacts/contact-layout.ts"
#include "births.wgsl"
#include "contacts/log.wgsl"

// Births for each entry of the log, and the share of its velocity that they take.
var<uniform> splashCount: u32;
var<uniform> splashInherited: f32;

// The length of the step that was logged. One that ran out of life did so as that began.
var<uniform> splashStep: f32;

// Two float32 roundings.
const SPLASH_ROUNDING: f32 = 1.0 / 8388608.0;

fn kernelMain(index: u32) {
    let rank = emitRank(index);
    let contact = contactLogged(rank / splashCount);
    let delay = max(emitTime - select(0.0, splashStep, contact.part == CONTACT_NO_PART), 0.0);
    var particle = launchParticle(emitFirstSerial + rank, vec3f(0.0), launchFrameOn(contact.normal), delay, emitFlags);

    // It starts at the contact, whatever the emitter's shape. A change of origin must not round it into the surface.
    let shift = contact.origin - particleOrigin(particle);
    particle.position = contact.position + shift + dot(abs(shift), vec3f(SPLASH_ROUNDING)) * contact.normal;
    particle.velocity += splashInherited * contact.velocity;
    if (!contact.found) {
        particle = Particle();
    }
    particleStore(index, particle);
}
