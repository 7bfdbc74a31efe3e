#include "../../gpu/texel.wgsl"

var<storage, read> groupCounts: array<vec4u>;

// The counts of each group and all before it. There are a few hundred at most.
var<storage, read_write> groupEnds: array<vec4u>;

fn kernelMain(group: u32) {
    var sum = vec4u(0u);
    for (var i = 0u; i <= group; i++) {
        sum += groupCounts[i];
    }
    groupEnds[group] = sum;
}
