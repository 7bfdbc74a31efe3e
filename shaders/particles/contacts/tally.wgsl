#constants "../../../scripts/particles/contacts/contact-layout.ts"
#include "../../gpu/backlog.wgsl"
#include "../window.wgsl"
#include "tally-entries.wgsl"

var<storage, read> noteTallies: array<vec4u>;

fn tallyByAge(rank: u32) -> Tally {
    let slot = particleSlotByAge(rank);
    return tallyUnpack(noteTallies[slot]);
}

// The bit of a filter that stands for a part or a trigger.
fn tallyFilter(index: u32) -> vec3u {
    let bit = index % CONTACT_FILTER_BITS;
    return vec3u(vec3u(bit >> 5u) == vec3u(0u, 1u, 2u)) << vec3u(bit & 31u);
}

// The runs in use.
fn tallyRuns() -> u32 {
    return (particleCount + CONTACT_RUN - 1u) / CONTACT_RUN;
}

fn tallyCountMarks(marks: vec4u) -> u32 {
    return dot(backlogCountBits(marks), vec4u(1u));
}
