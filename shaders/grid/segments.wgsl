#constants "../../scripts/grid/grid-layout.ts"
#include "../gpu/texel.wgsl"
#include "query.wgsl"

// Six floats a segment, as the caller gave them, so two segments share three texels.
var segmentPoints: texture_2d<u32>;

// The fraction, or -1; the body, or BODY_NONE; and the folded normal.
var<storage, read_write> segmentHits: array<vec4u>;

fn segmentQuery(index: u32) -> TraceQuery {
    let first = index + (index >> 1u);
    let low = bitcast<vec4f>(textureLoad(segmentPoints, gpuTexel(first), 0));
    let high = bitcast<vec4f>(textureLoad(segmentPoints, gpuTexel(first + 1u), 0));
    let odd = (index & 1u) == 1u;
    let start = select(low.xyz, vec3f(low.zw, high.x), odd);
    let end = select(vec3f(low.w, high.xy), high.yzw, odd);
    return TraceQuery(start, vec3f(0.0), end - start, 0.0, 0.0, vec3f(0.0), BODY_SKIP_UNMARKED);
}

fn segmentStore(index: u32, body: u32, fraction: f32, foldedNormal: vec2f) {
    segmentHits[index] = vec4u(bitcast<u32>(select(fraction, -1.0, body == BODY_NONE)), body, bitcast<vec2u>(foldedNormal));
}
