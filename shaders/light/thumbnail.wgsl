#constants "../../scripts/light/light-layout.ts"

// A small copy of part of a texture, in linear floats.
var<storage, read_write> thumbnailPixels: array<vec4u>;
var thumbnailSource: texture_2d<f32>;
var thumbnailSourceSampler: sampler;

// The part's corner and size, in UV; the mip level to read; and one of THUMBNAIL_ENCODINGS.
var<uniform> thumbnailRectangle: vec4f;
var<uniform> thumbnailLevel: f32;
var<uniform> thumbnailEncoding: i32;

fn thumbnailDecode(raw: vec4f) -> vec3f {
    if (thumbnailEncoding == THUMBNAIL_SRGB) {
        return select(pow((raw.rgb + 0.055) / 1.055, vec3f(2.4)), raw.rgb / 12.92, raw.rgb <= vec3f(0.04045));
    }
    if (thumbnailEncoding == THUMBNAIL_RGBM || thumbnailEncoding == THUMBNAIL_RGBP) {
        let root = raw.rgb * select(8.0 - 7.0 * raw.a, 8.0 * raw.a, thumbnailEncoding == THUMBNAIL_RGBM);
        return root * root;
    }
    return raw.rgb * select(1.0, exp2(255.0 * raw.a - 128.0), thumbnailEncoding == THUMBNAIL_RGBE);
}

fn kernelMain(index: u32) {
    let pixel = vec2f(vec2u(index % THUMBNAIL_SIDE, index / THUMBNAIL_SIDE));
    var sum = vec3f(0.0);
    for (var tap = 0u; tap < 16u; tap++) {
        let share = (pixel + (vec2f(vec2u(tap & 3u, tap >> 2u)) + 0.5) / 4.0) / THUMBNAIL_SIDE;
        let uv = thumbnailRectangle.xy + share * thumbnailRectangle.zw;
        sum += thumbnailDecode(textureSampleLevel(thumbnailSource, thumbnailSourceSampler, uv, thumbnailLevel));
    }
    thumbnailPixels[index] = bitcast<vec4u>(vec4f(sum / 16.0, 0.0));
}
