#include "../gpu/hash.wgsl"

// What sets one particle apart from another comes from a hash of its slot, and so takes no memory.

var<private> particleLifeVaries: bool = false;

var<uniform> particleTraitSeed: u32;
var<uniform> particleLifetime: f32;
var<uniform> particleLifetimeVariation: f32;

// A number from 0 to 1 for each slot and kind of trait.
fn particleTrait(index: u32, kind: u32) -> f32 {
    let bits = gpuHash(index + particleTraitSeed + kind * 0x9e3779b9u);
    return bitcast<f32>(0x3f800000u | (bits >> 9u)) - 1.0;
}

// A factor that is spread evenly from 1 - variation to 1 + variation.
fn particleVary(index: u32, kind: u32, variation: f32) -> f32 {
    return 1.0 + variation * (2.0 * particleTrait(index, kind) - 1.0);
}

// The age, in seconds, at which the particle in a slot dies.
fn particleLife(index: u32) -> f32 {
    if (particleLifeVaries) {
        return particleLifetime * particleVary(index, 0u, particleLifetimeVariation);
    }
    return particleLifetime;
}
