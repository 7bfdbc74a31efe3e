#constants "../../../scripts/particles/contacts/contact-layout.ts"
#constants "../../../scripts/particles/particle-layout.ts"
#include "tally.wgsl"

// For each run of particles, by age: a bit for each that has a tally, that had an impact, and that died.
var<storage, read_write> runNoted: array<vec4u>;
var<storage, read_write> runImpacted: array<vec4u>;
var<storage, read_write> runDied: array<vec4u>;

// Its filter, and how many impacts it had.
var<storage, read_write> runFilters: array<vec4u>;

fn markFlags(rank: u32) -> u32 {
    let slot = particleSlotByAge(rank);
    return select(0u, particleMotions[slot].w, rank < particleCount);
}

fn markWith(marks: vec4u, flags: vec4u, flag: u32) -> vec4u {
    return 2u * marks + vec4u((flags & vec4u(flag)) != vec4u(0u));
}

fn kernelMain(run: u32) {
    let first = CONTACT_RUN * run;
    var noted = vec4u(0u);
    var impacted = vec4u(0u);
    var died = vec4u(0u);
    for (var rank = first + 32u; rank > first; rank--) {
        let flags = vec4u(markFlags(rank - 1u), markFlags(rank + 31u), markFlags(rank + 63u), markFlags(rank + 95u));
        noted = markWith(noted, flags, PARTICLE_NOTED);
        impacted = markWith(impacted, flags, PARTICLE_IMPACTED);
        died = markWith(died, flags, PARTICLE_DIED);
    }

    var summary = vec4u(0u);
    var unread = noted;
    while (any(unread != vec4u(0u))) {
        let tally = tallyByAge(first + tallyTakeMark(&unread));
        var bits = vec3u(tally.triggers, 0u, 0u);
        for (var j = 0; j < 3; j++) {
            bits |= tallyFilter(tallyParts(tally.early)[j]) * u32(tally.early[j] != 0u);
            bits |= tallyFilter(tallyParts(tally.late)[j]) * u32(tally.late[j] != 0u);
        }
        summary = vec4u(summary.xyz | bits, summary.w + dot(tallyCounts(tally.early) + tallyCounts(tally.late), vec3u(1u)));
    }
    runNoted[run] = noted;
    runImpacted[run] = impacted;
    runDied[run] = died;
    runFilters[run] = summary;
}
