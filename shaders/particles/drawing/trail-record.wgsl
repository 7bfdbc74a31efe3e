#include "../../gpu/texel.wgsl"

// Copies the particles' positions into one row of their history.

var<storage, read> particlePlaces: array<vec4u>;
var<storage, read_write> trailPlaces: array<vec4u>;

var<uniform> trailRowStart: u32;

fn kernelMain(index: u32) {
    trailPlaces[index] = particlePlaces[index - trailRowStart];
}
