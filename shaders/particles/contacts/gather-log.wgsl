#constants "../../../scripts/particles/contacts/contact-layout.ts"
#constants "../../../scripts/particles/particle-layout.ts"
#include "../../gpu/octahedron.wgsl"
#include "runs.wgsl"

var<private> logTakesDeaths: bool = false;

var<storage, read> noteDetails: array<vec4u>;
var<storage, read> groupEnds: array<vec4u>;
var<uniform> groupCount: u32;

// See log.wgsl.
var<storage, read_write> contactEntries: array<array<vec4u, 3>>;
var<uniform> logLength: u32;

// From 0 to 1, and different in each step, so that a sample does not favour some slots.
var<uniform> logPhase: f32;

fn logEnd(group: u32) -> u32 {
    return groupEnds[group][i32(logTakesDeaths)];
}

fn logMarks(run: u32) -> vec4u {
    if (logTakesDeaths) {
        return runDied[run];
    }
    return runImpacted[run];
}

// The age rank of the marked particle that has some number of others before it.
fn logFind(wanted: u32) -> u32 {
    var group = 0u;
    var before = 0u;
    for (var stride = 256u; stride > 0u; stride >>= 1u) {
        let end = logEnd(min(group + stride, groupCount) - 1u);
        group += select(0u, stride, end <= wanted);
        before = select(before, end, end <= wanted);
    }
    for (var run = CONTACT_RUN * group; run < tallyRuns(); run++) {
        let marks = logMarks(run);
        let count = tallyCountMarks(marks);
        if (wanted < before + count) {
            return CONTACT_RUN * run + u32(backlogPlace(marks, i32(wanted - before)));
        }
        before += count;
    }
    return 0u;
}

fn kernelMain(index: u32) {
    let totals = groupEnds[groupCount - 1u];
    let marked = totals[i32(logTakesDeaths)];
    var place = vec4f(0.0);
    var facing = vec4f(0.0);
    var source = vec4u(0u);

    // A loop of one turn, which unlike a branch is skipped by every driver.
    for (var i = index; i < marked; i = marked) {
        let sampled = min(u32((f32(i) + logPhase) * f32(marked) / f32(logLength)), marked - 1u);
        let rank = logFind(select(i, sampled, marked > logLength));
        let slot = particleSlotByAge(rank);
        let particle = particleUnpack(particlePlaces[slot], particleMotions[slot]);
        let weight = f32(select(totals.z, marked, logTakesDeaths)) / f32(min(marked, logLength));

        // One that only ran out of life faces the way that it was going, or off what it lay on.
        let heading = particle.velocity + 1e-12 * (particleLift(particle) + vec3f(0.0, 1e-3, 0.0));
        place = vec4f(particle.position, weight);
        facing = vec4f(normalize(heading), length(particle.velocity));
        var part: u32 = CONTACT_NO_PART;
        if ((particle.flags & PARTICLE_IMPACTED) != 0u) {
            let detail = noteDetails[slot];
            let folded = vec2f(vec2u(detail.w, detail.w >> 8u) & vec2u(0xffu)) / 127.0 - 1.0;
            place = vec4f(bitcast<vec3f>(detail.xyz), weight);
            facing = vec4f(octahedronUnfold(folded), bitcast<f32>((detail.w >> 16u) << 15u));
            let tally = tallyByAge(rank);
            part = select(tallyParts(tally.early)[min(tally.latest, 2u)], tallyParts(tally.late)[max(tally.latest, 3u) - 3u], tally.latest >= 3u);
        }
        source = vec4u(bitcast<vec3u>(particle.velocity), (part << 1u) | u32((particle.flags & PARTICLE_ODD_ORIGIN) != 0u));
    }
    contactEntries[index][0] = bitcast<vec4u>(place);
    contactEntries[index][1] = bitcast<vec4u>(facing);
    contactEntries[index][2] = source;
}
