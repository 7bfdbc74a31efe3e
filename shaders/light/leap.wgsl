#constants "../../scripts/light/light-layout.ts"
#include "coarse.wgsl"
#include "cube.wgsl"
#include "store.wgsl"

// Scales each fine node's light as that of the coarse nodes round it has changed. Darkness stays dark.

var<storage, read> stateLow: array<array<vec4u, 4>>;
var<storage, read> stateHigh: array<array<vec4u, 3>>;
var<storage, read> latticeShape: array<vec4u>;

// See gain.wgsl.
var<storage, read> latticeGain: array<array<vec4u, 2>>;

// The share that a face of a cube shows of a first and of a second harmonic.
const LEAP_FACE_RESPONSE: vec2f = vec2f(0.726, 0.5);

// The inverse of storeTexel. Gives the light's part in the mean.
fn leapLoad(texel: u32, words: vec4u) -> vec3f {
    let pair = 2u * texel;
    stateLight[pair] = volumeColor(words.x);
    stateLight[26u - pair] = volumeColor(words.y);
    stateLight[pair + 1u] = volumeColor(words.z);
    stateLight[25u - pair] = volumeColor(words.w);
    return latticeShare(pair) * (stateLight[pair] + stateLight[26u - pair]) + latticeShare(pair + 1u) * (stateLight[pair + 1u] + stateLight[25u - pair]);
}

fn leapLink(link: u32, mean: vec3f, odd: mat3x3f, even: mat3x3f) {
    let direction = latticeVelocity(link) / latticeLength(link);
    stateLight[link] *= mean + latticeSum(odd, direction) + latticeSum(even, direction * direction);
}

fn kernelMain(index: u32) {
    var light = vec3f(0.0);
#unroll i 4 light += leapLoad(i, stateLow[index][i]);
#unroll i 3 light += leapLoad(4 + i, stateHigh[index][i]);

    let shape = latticeShape[index];
    let cell = coarseCell(latticeNode(index));
    let size = coarseDimensions();
    var gain: Cube;
    var sums = vec2f(0.0, 1e-20);
    for (var corner = 0u; corner < 8u; corner++) {
        let weight = coarseWeight(cell, corner, shape);
        let at = gpuWhole(dot(floor(cell) + coarseCorner(corner), vec3f(1.0, size.x, size.x * size.y)));
        let last = latticeGain[at][1];
        gain = Cube(gain.along + weight * cubeUnpack(latticeGain[at][0]), gain.against + weight * cubeUnpack(last));
        sums += weight * vec2f(bitcast<f32>(last.w), 1.0);
    }

    // Where the coarse lattice misses much of the light, as behind a narrow door, it speaks only for its own part.
    let trust = min(1.5 * sums.x / (sums.y * dot(light, vec3f(1.0)) + 1e-20), 1.0);
    let both = (gain.along + gain.against) * (0.5 * trust / sums.y);
    let mean = both * vec3f(1.0 / 3.0);
    let odd = (gain.against - gain.along) * (0.5 * trust / (sums.y * LEAP_FACE_RESPONSE.x));
    let even = (both - mat3x3f(mean, mean, mean)) * (1.0 / LEAP_FACE_RESPONSE.y);
#unroll link 27 leapLink(link, mean + 1.0 - trust, odd, even);

    // The walls forget the light that they had, or they would take the leap for a trend.
    stateLight[LATTICE_REST] = vec3f(0.0);
    storeState(index);
}
