#include "../../gpu/hash.wgsl"

// What a spot adds to one cell. Rounding at random lets amounts that are too small for eight bits add up all the same.
fn spotAmounts(offset: vec3f, amounts: vec4f) -> vec4f {
    let bits = gpuHash(bitcast<u32>(offset.x) ^ (bitcast<u32>(offset.y) * 0x9e3779b9u) ^ (bitcast<u32>(offset.z) * 0x85ebca6bu));
    return floor(255.0 * saturate(1.0 - dot(offset, offset)) * amounts + f32(bits >> 16u) / 65536.0) / 255.0;
}
