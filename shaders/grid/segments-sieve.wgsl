#constants "../../scripts/grid/grid-layout.ts"
#include "open-air.wgsl"
#include "segments.wgsl"

fn kernelSieve(index: u32) -> bool {
    let misses = traceSurroundings(segmentQuery(index)).open;
    if (misses) {
        segmentStore(index, BODY_NONE, 0.0, vec2f(0.0));
    }
    return misses;
}
