#include "tally.wgsl"

// See mark-runs.wgsl.
var<storage, read> runImpacted: array<vec4u>;
var<storage, read> runDied: array<vec4u>;
