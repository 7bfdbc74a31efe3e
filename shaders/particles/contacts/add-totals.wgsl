#constants "../../../scripts/particles/contacts/contact-layout.ts"
#include "tally.wgsl"

var<storage, read> runNoted: array<vec4u>;
var<storage, read> runFilters: array<vec4u>;
var<storage, read> groupFilters: array<vec4u>;

// Rows that take the groups of runs in turn, with the impacts and first impacts on each part, and the entries to each trigger.
// Gathering them needs neither atomics nor blending, and the filters leave most threads nothing to do.
var<storage, read_write> hitTotals: array<vec4u>;
var<uniform> hitRowLength: u32;
var<uniform> hitRowCount: u32;

// 0 to start again from nothing, or 1.
var<uniform> hitTotalsKept: u32;

fn totalsOfRun(run: u32, column: u32) -> vec3u {
    var unread = runNoted[run];
    var sum = vec3u(0u);
    while (any(unread != vec4u(0u))) {
        let tally = tallyByAge(CONTACT_RUN * run + tallyTakeMark(&unread));
        let early = tallyCountsOn(tally.early, column);
        let entered = (tally.triggers >> min(column, u32(TRIGGER_LIMIT))) & 1u;
        sum += vec3u(dot(early + tallyCountsOn(tally.late, column), vec3u(1u)), u32(tally.startsLife & (early.x > 0u)), entered);
    }
    return sum;
}

fn totalsOfGroup(group: u32, column: u32) -> vec3u {
    let bit = tallyFilter(column);
    var run = CONTACT_RUN * group;

    // The filter of a lone group is not worth its pass, and is not kept up.
    let mayHold = (tallyRuns() <= CONTACT_RUN) | any((groupFilters[group].xyz & bit) != vec3u(0u));
    let end = select(run, min(run + CONTACT_RUN, tallyRuns()), mayHold);
    var sum = vec3u(0u);
    while (run < end) {
        // Finding a run has a loop of its own, so that threads read their tallies together.
        while (run < end && all((runFilters[run].xyz & bit) == vec3u(0u))) {
            run++;
        }
        if (run < end) {
            sum += totalsOfRun(run, column);
        }
        run++;
    }
    return sum;
}

fn kernelMain(index: u32) {
    let row = index / hitRowLength;
    var sum = vec3u(0u);
    for (var group = row; CONTACT_RUN * group < tallyRuns(); group += hitRowCount) {
        sum += totalsOfGroup(group, index - hitRowLength * row);
    }
    hitTotals[index] = hitTotalsKept * hitTotals[index] + vec4u(sum, 0u);
}
