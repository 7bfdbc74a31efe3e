#include "lattice.wgsl"

// See links.wgsl.
var<storage, read> latticeHits: array<array<vec4u, 2>>;

// The links that a node found blocked, and its three nearest walls. Diffusion has neither.
fn hitsAt(index: u32) -> vec4u {
    if (latticeDiffuses) {
        return vec4u(0u);
    }
    return latticeHits[index][0];
}
