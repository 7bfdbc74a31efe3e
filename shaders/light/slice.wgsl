#include "../shading/volume-light.wgsl"

// The light that shows as white. Each of the four hues below it is a factor of ten.
var<uniform> sliceBrightest: f32;

fn sliceColor(position: vec3f) -> vec3f {
    var mean = 0.0;
    for (var side = -1.0; side < 2.0; side += 2.0) {
        mean += dot(volumeLightAt(position, vec3f(0.57735 * side), vec3f(0.0)).irradiance, vec3f(1.0 / 6.0));
    }
    let level = 4.0 + log2(max(mean / sliceBrightest, 1e-9)) / log2(10.0);
    var color = vec3f(0.0, 0.0, 0.25) * saturate(level + 1.0);
    color = mix(color, vec3f(0.35, 0.0, 0.45), saturate(level));
    color = mix(color, vec3f(0.9, 0.08, 0.03), saturate(level - 1.0));
    color = mix(color, vec3f(1.0, 0.7, 0.0), saturate(level - 2.0));
    color = mix(color, vec3f(1.0), saturate(level - 3.0));

    // A dark line at each power of ten.
    return color * select(1.0, 0.5, abs(fract(level + 0.5) - 0.5) < fwidth(level));
}
