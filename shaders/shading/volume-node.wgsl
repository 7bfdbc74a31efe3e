// The packing of a light volume's nodes: see scripts/shading/shading-layout.ts.

// Three channels of nine bits and their shared exponent. `rounding` is 0.5 for the nearest value. A step runs this and
// volumeColor 28 times a node, so they keep to comparisons and masks, which cost least on software GPUs.
fn volumePackColor(color: vec3f, rounding: f32) -> u32 {
    let positive = select(vec3f(0.0), color, color > vec3f(0.0));
    let held = select(vec3f(65280.0), positive, positive < vec3f(65280.0));
    let pair = select(vec2f(held.g, 0x1p-16), held.rb, held.rb > vec2f(held.g, 0x1p-16));

    // A channel that would round up to 512 takes the next exponent.
    let exponent = bitcast<u32>(1.002 * select(pair.y, pair.x, pair.x > pair.y)) & 0x7f800000u;
    let steps = floor(held * bitcast<f32>(0x83000000u - exponent) + rounding);

    // Adding 1.5 * 2^23 leaves each channel in the low bits. It cannot also do the rounding: a compiler may regroup the sum.
    let whole = bitcast<vec3u>(steps + vec3f(0x1.8p23));
    return (whole.r & 0x1ffu) + (whole.g & 0x1ffu) * 0x200u + (whole.b & 0x1ffu) * 0x40000u + (exponent - 0x37800000u) * 16u;
}

fn volumeColor(word: u32) -> vec3f {
    let channels = vec3f(vec3i(vec3u(word) & vec3u(0x1ffu, 0x3fe00u, 0x7fc0000u))) * vec3f(1.0, 0x1p-9, 0x1p-18);
    return channels * bitcast<f32>(((word & 0xf8000000u) >> 4u) + 0x33800000u);
}

// A unit vector on an unfolded octahedron, in twice `bits` bits. The axes are exact.
fn volumePackNormal(normal: vec3f, bits: u32) -> u32 {
    let point = normal.xy / dot(abs(normal), vec3f(1.0));
    let folded = (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0));
    let steps = vec2u((select(point, folded, normal.z < 0.0) + 1.0) * f32((1u << (bits - 1u)) - 1u) + 0.5);
    return steps.x | (steps.y << bits);
}

// Its coordinates' sizes sum to 1.
fn volumeNormal(word: u32, bits: u32) -> vec3f {
    let steps = vec2i(vec2u(word, word >> bits) & vec2u((1u << bits) - 1u));
    let point = vec2f(steps) / f32((1u << (bits - 1u)) - 1u) - 1.0;
    let z = 1.0 - abs(point.x) - abs(point.y);
    let under = select(0.0, z, z < 0.0);
    return vec3f(point + select(vec2f(-under), vec2f(under), point >= vec2f(0.0)), z);
}

// A wall by its normal, which faces the node, and the node's height above it. 0 is no wall.
fn volumePackWall(normal: vec3f, height: f32) -> u32 {
    let scaled = height / dot(abs(normal), vec3f(1.0));
    return volumePackNormal(normal, 10u) | (u32(2047.5 - 2000.0 * saturate(scaled)) << 20u);
}

// The plane in which dot(xyz, offset from the node) + w is zero.
fn volumeWall(word: u32) -> vec4f {
    let steps = f32(i32((word >> 20u) & 2047u));
    return vec4f(volumeNormal(word, 10u), select((2047.0 - steps) / 2000.0, 100.0, steps == 0.0));
}
