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

// Clears the first of some marks, and gives its place. Counting up to each in turn would take a full group of runs
// past the 65,535 turns that llvmpipe allows one thread's loops.
fn tallyTakeMark(marks: ptr<function, vec4u>) -> u32 {
    let words = *marks;
    let index = select(select(select(3u, 2u, words.z != 0u), 1u, words.y != 0u), 0u, words.x != 0u);
    let lowest = (words & (vec4u(0u) - words)) * vec4u(vec4u(index) == vec4u(0u, 1u, 2u, 3u));
    *marks = words ^ lowest;

    // A power of two has its logarithm in its exponent.
    return 32u * index + (bitcast<u32>(f32(lowest.x | lowest.y | lowest.z | lowest.w)) >> 23u) - 127u;
}

fn tallyCountMarks(marks: vec4u) -> u32 {
    return dot(backlogCountBits(marks), vec4u(1u));
}
