#include "direct.wgsl"

// See samples.wgsl.
var<storage, read> latticeSamples: array<array<vec4u, 4>>;

// The mean albedo of the surfaces round a node, and the radiance that they have from lamps and of their own.
var<storage, read_write> latticeWalls: array<vec4u>;

fn kernelMain(index: u32) {
    let node = latticeNode(index);
    var samples: array<vec4u, 4>;
#unroll i 4 samples[i] = latticeSamples[index][i];
    var albedo = vec3f(0.0);
    var radiance = vec3f(0.0);
    for (var i = 0; i < select(4, 0, samples[0].x == 0u); i++) {
        let words = samples[i];
        let reflected = volumeColor(words.z);
        albedo += reflected;
        radiance += volumeColor(words.w);
        if (words.z != 0u) {
            // Towards the node there is surely air, even in a crease.
            let offset = (vec3f(vec3u(words.x, words.x >> 10u, words.x >> 20u) & vec3u(1023u)) - 512.0) / 255.0;
            let normal = normalize(volumeNormal(words.y, 8u));
            let lifted = offset * (1.0 - min(0.01 / max(-dot(offset, normal), 1e-6), 1.0));
            radiance += reflected * directIrradiance(node + lifted, latticeAxes * normal / latticeCellSize, words.y >> 16u);
        }
    }
    latticeWalls[index] = vec4u(volumePackColor(albedo, 0.5), volumePackColor(radiance, 0.5), 0u, 0u);
}
