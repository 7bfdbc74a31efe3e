#include "segments.wgsl"
#include "trace-scene.wgsl"

// A unit vector as a point on an unfolded octahedron, which lets a whole hit fit one texel.
fn segmentFoldNormal(normal: vec3f) -> vec2f {
    let point = normal.xy / max(dot(abs(normal), vec3f(1.0)), 1.0);
    let folded = (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0));
    return select(point, folded, normal.z < 0.0);
}

fn kernelMain(index: u32) {
    let hit = traceScene(segmentQuery(index));
    segmentStore(index, hit.body, hit.fraction, segmentFoldNormal(hit.normal));
}
