#constants "../../scripts/grid/grid-layout.ts"
#include "trace-body.wgsl"

var sceneNodes: texture_2d<u32>;
var sceneMask: texture_2d<u32>;
var<uniform> sceneNodeCount: u32;

// The nearest hit of a segment on the bodies of a GridScene.
fn traceScene(query: TraceQuery) -> TraceHit {
    var hit = TraceHit(BODY_NONE, 0u, 1.0, vec3f(0.0), 0.0, 0.0);
    let squaredLength = dot(query.path, query.path);
    let basis = traceBasis(query.path * inverseSqrt(squaredLength));
    let reciprocal = boxReciprocal(query.path);
    let slack = traceSlack(query);
    let start = query.origin + query.start;
    let nodeCount = sceneNodeCount;

    // A segment without length has no direction, and hits nothing.
    var node = select(nodeCount, 0u, squaredLength > 1e-30);
    while (node < nodeCount) {
        // Finding a body has a loop of its own, so that threads trace their bodies together.
        var body: u32 = BODY_NONE;
        loop {
            let low = textureLoad(sceneNodes, gpuTexel(BODY_NODE_TEXELS * node), 0);
            let high = textureLoad(sceneNodes, gpuTexel(BODY_NODE_TEXELS * node + 1u), 0);
            let inside = boxClip(bitcast<vec3f>(low.xyz) - start - slack, bitcast<vec3f>(high.xyz) - start + slack, reciprocal, hit.fraction);
            let enters = inside.x <= inside.y;

            // Links only lead forwards, whatever the table holds.
            node = select(low.w, node + 1u, enters | (low.w <= node));
            body = select(u32(BODY_NONE), high.w, enters);
            if ((body != BODY_NONE) | (node >= nodeCount)) {
                break;
            }
        }
        var wanted = body != BODY_NONE;
        if (wanted & (query.skip != BODY_SKIP_NONE)) {
            wanted = textureLoad(sceneMask, gpuTexel(body), 0).x != query.skip;
        }
        if (wanted) {
            traceBody(query, basis, body, &hit);
        }
    }
    return hit;
}
