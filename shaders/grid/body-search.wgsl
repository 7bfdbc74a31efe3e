#constants "../../scripts/grid/grid-layout.ts"
#include "../gpu/texel.wgsl"
#include "box.wgsl"
#include "query.wgsl"

var sceneNodes: texture_2d<u32>;
var sceneMask: texture_2d<u32>;
var<uniform> sceneNodeCount: u32;

fn bodyMaskWord(body: u32) -> u32 {
    return textureLoad(sceneMask, gpuTexel(body), 0).x;
}

// A segment's way through the tree of bodies. It is over when `node` reaches `end`.
struct BodySearch {
    node: u32,
    end: u32,
    start: vec3f,
    reciprocal: vec3f,
    slack: f32,
    skip: u32
}

fn bodySearch(query: TraceQuery) -> BodySearch {
    return BodySearch(0u, sceneNodeCount, query.origin + query.start, boxReciprocal(query.path), traceSlack(query), query.skip);
}

// The next body whose box the segment enters before `limit`. BODY_NONE if there is none, or the query skips it.
fn bodySearchNext(search: ptr<function, BodySearch>, limit: f32) -> u32 {
    let start = (*search).start;
    let slack = (*search).slack;
    var node = (*search).node;

    // Finding a body has a loop of its own, so that threads trace their bodies together. Its test is at the top:
    // after a `break` at the bottom, llvmpipe 22 goes on changing `body` for as long as a neighbouring thread loops.
    var body: u32 = BODY_NONE;
    while ((body == BODY_NONE) & (node < (*search).end)) {
        let low = textureLoad(sceneNodes, gpuTexel(BODY_NODE_TEXELS * node), 0);
        let high = textureLoad(sceneNodes, gpuTexel(BODY_NODE_TEXELS * node + 1u), 0);
        let inside = boxClip(bitcast<vec3f>(low.xyz) - start - slack, bitcast<vec3f>(high.xyz) - start + slack, (*search).reciprocal, limit);
        let enters = inside.x <= inside.y;

        // Links only lead forwards, whatever the table holds.
        node = select(low.w, node + 1u, enters | (low.w <= node));
        body = select(u32(BODY_NONE), high.w, enters);
    }
    (*search).node = node;
    if ((body != BODY_NONE) & ((*search).skip != BODY_SKIP_NONE)) {
        body = select(body, u32(BODY_NONE), (((*search).skip >> (bodyMaskWord(body) & (BODY_MARKED | BODY_HIDDEN))) & 1u) != 0u);
    }
    return body;
}
