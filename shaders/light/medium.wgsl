#include "lattice.wgsl"

// A node's scattering and extinction, each for a cell's length. Then, from fog-light.wgsl, the direct light on it, and
// that light's mean direction and how much of it the fog has taken, in a byte each.
var<storage, read> latticeMedium: array<vec4u>;
var<uniform> mediumAnisotropy: f32;

// An isotropic medium that diffuses light as the real one does.
struct Medium {
    scattering: vec3f,
    absorption: vec3f,
    directFluence: vec3f
}

fn mediumAt(index: u32) -> Medium {
    let words = latticeMedium[index];
    let scattering = volumeColor(words.x);
    return Medium(scattering * (1.0 - mediumAnisotropy), max(bitcast<f32>(words.y) - scattering, vec3f(0.0)), volumeColor(words.z));
}
