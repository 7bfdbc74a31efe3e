#include "state.wgsl"

var<storage, read_write> stateNextLow: array<array<vec4u, 4>>;
var<storage, read_write> stateNextHigh: array<array<vec4u, 3>>;

// From 0 to 1, and different in each step.
var<uniform> statePhase: f32;

fn storeTexel(texel: u32, rounding: f32) -> vec4u {
    let pair = 2u * texel;
    return vec4u(
        volumePackColor(stateLight[pair], rounding),
        volumePackColor(stateLight[26u - pair], rounding),
        volumePackColor(stateLight[pair + 1u], rounding),
        volumePackColor(stateLight[25u - pair], rounding)
    );
}

// Rounding is dithered. To the nearest, a change of under a thousandth a step would be lost, and thick fog would
// stop far short of its steady state.
fn storeState(index: u32) {
    let rounding = 0.002 + 0.996 * fract(statePhase + f32(i32((index * 2654435761u) >> 16u)) / 65536.0);
#unroll i 4 stateNextLow[index][i] = storeTexel(i, rounding);
#unroll i 3 stateNextHigh[index][i] = storeTexel(4 + i, rounding);
}
