#include "lattice.wgsl"

var coatMap: texture_2d<f32>;
var coatMapSampler: sampler;

// How opaque a coat is at a place in its lattice. `slices` holds their number, and how many are in a row.
fn coatOpacity(block: vec4f, slices: vec2f, place: vec3f, normal: vec3f) -> f32 {
    let inside = clamp(place, vec3f(0.5), vec3f(block.zw, slices.x) - 0.5);
    let slice = min(floor(inside.z - 0.5), slices.x - 2.0);
    let size = vec2f(textureDimensions(coatMap, 0));
    let near = textureSampleLevel(coatMap, coatMapSampler, latticeTexel(block, slices.y, inside.xy, slice) / size, 0.0);
    let far = textureSampleLevel(coatMap, coatMapSampler, latticeTexel(block, slices.y, inside.xy, slice + 1.0) / size, 0.0);

    // Only the channels that a hit on this very surface fills in full are read.
    let weights = max(latticeFacings(normal) - 0.2, vec4f(0.0));
    return dot(mix(near, far, inside.z - 0.5 - slice), weights) / max(dot(weights, vec4f(1.0)), 1e-6);
}
