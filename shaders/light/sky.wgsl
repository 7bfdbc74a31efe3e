#constants "../../scripts/light/light-layout.ts"
#include "lattice.wgsl"

// The radiance that the sky sends along each link.
var<uniform> skyRadiance: array<vec4f, LATTICE_LINKS>;

// What the whole sky gives a surface, by its normal in lattice space.
fn skyIrradiance(normal: vec3f) -> vec3f {
    var sum = vec4f(0.0);
    for (var link = 0u; link < LATTICE_LINKS; link++) {
        sum += latticeWeight(link) * max(-dot(latticeVelocity(link), normal), 0.0) * vec4f(skyRadiance[link].rgb, 1.0);
    }
    return sum.rgb / max(sum.a, 1e-20);
}
