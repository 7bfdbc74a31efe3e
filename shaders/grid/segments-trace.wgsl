#include "../gpu/octahedron.wgsl"
#include "segments.wgsl"
#include "trace-scene.wgsl"

// Folding the normal lets a whole hit fit one texel.
fn kernelMain(index: u32) {
    let hit = traceScene(segmentQuery(index));
    segmentStore(index, hit.body, hit.fraction, octahedronFold(hit.normal));
}
