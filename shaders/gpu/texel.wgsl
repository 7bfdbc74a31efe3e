#constants "../../scripts/gpu/texel-layout.ts"

// Where an element lies in an array that is stored as a texture.
fn gpuTexel(index: u32) -> vec2u {
    return vec2u(index & (TEXEL_ROW_LENGTH - 1), index >> TEXEL_ROW_BITS);
}
