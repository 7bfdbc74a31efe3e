#constants "../../scripts/gpu/texel-layout.ts"

// Where an element lies in an array that is stored as a texture.
fn gpuTexel(index: u32) -> vec2u {
    return vec2u(index & (TEXEL_ROW_LENGTH - 1), index >> TEXEL_ROW_BITS);
}

// A whole number below 2^23 as an integer. Adding 2^23 leaves it in the low bits, without the clamping and rounding
// that WGSL wraps round a conversion.
fn gpuWhole(value: f32) -> u32 {
    return bitcast<u32>(value + 8388608.0) & 0x7fffffu;
}
