#include "lattice.wgsl"

// Adds one body of fog. See medium.wgsl.
var<storage, read_write> latticeDensity: array<vec4u>;

// From the world to the body's space, in which it spans -0.5 to 0.5.
var<uniform> densityToBody: mat4x4f;

// Its albedo, and its extinction for a cell's length.
var<uniform> densityColor: vec4f;

// 0 for fog that fills the lattice and replaces what was there, 1 for a box and 2 for a sphere; and the share of its
// radius over which it fades.
var<uniform> densityShape: vec2f;
var densityMap: texture_3d<f32>;
var densityMapSampler: sampler;

fn densityAt(local: vec3f) -> f32 {
    let point = (densityToBody * vec4f(latticeWorld(local), 1.0)).xyz;
    let radius = 2.0 * select(max(abs(point.x), max(abs(point.y), abs(point.z))), length(point), densityShape.x > 1.0);
    let inside = smoothstep(0.0, 1.0, saturate((1.0 - radius) / max(densityShape.y, 1e-4)));
    return inside * max(textureSampleLevel(densityMap, densityMapSampler, point + 0.5, 0.0).r, 0.0);
}

fn kernelMain(index: u32) {
    var share = 1.0;
    var before = vec4u(0u);
    if (densityShape.x > 0.0) {
        before = latticeDensity[index];
        share = 0.0;
        for (var i = 0; i < 8; i++) {
            share += 0.125 * densityAt(latticeNode(index) + 0.5 * vec3f(vec3i(i, i >> 1u, i >> 2u) & vec3i(1)) - 0.25);
        }
    }
    let extinction = share * densityColor.a;
    let scattering = volumeColor(before.x) + extinction * densityColor.rgb;
    latticeDensity[index] = vec4u(volumePackColor(scattering, 0.5), bitcast<u32>(bitcast<f32>(before.y) + extinction), 0u, 0u);
}
