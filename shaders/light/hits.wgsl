#include "../gpu/texel.wgsl"

// See links.wgsl.
var<storage, read> latticeHits: array<array<vec4u, 2>>;
