#constants "../../../scripts/particles/contacts/contact-layout.ts"
#include "runs.wgsl"

var<storage, read> runFilters: array<vec4u>;

// For each group of runs: its filter; and how many particles had an impact, how many died, and how many impacts there were.
var<storage, read_write> groupFilters: array<vec4u>;
var<storage, read_write> groupCounts: array<vec4u>;

fn kernelMain(group: u32) {
    var bits = vec4u(0u);
    var counts = vec4u(0u);
    for (var run = CONTACT_RUN * group; run < min(CONTACT_RUN * (group + 1u), tallyRuns()); run++) {
        let summary = runFilters[run];
        bits |= summary;
        counts += vec4u(tallyCountMarks(runImpacted[run]), tallyCountMarks(runDied[run]), summary.w, 0u);
    }
    groupFilters[group] = bits;
    groupCounts[group] = counts;
}
