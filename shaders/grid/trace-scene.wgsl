#constants "../../scripts/grid/grid-layout.ts"
#include "body-search.wgsl"
#include "trace-body.wgsl"

// The nearest hit of a segment on the bodies of a GridScene, as they are now.
fn traceScene(query: TraceQuery) -> TraceHit {
    var hit = TraceHit(BODY_NONE, 0u, 1.0, vec3f(0.0), 0.0, 0.0);
    let squaredLength = dot(query.path, query.path);
    let basis = traceBasis(query.path * inverseSqrt(squaredLength));
    var search = bodySearch(query);

    // A segment without length has no direction, and hits nothing.
    search.node = select(search.end, 0u, squaredLength > 1e-30);
    while (search.node < search.end) {
        let body = bodySearchNext(&search, hit.fraction);
        if (body != BODY_NONE) {
            traceBody(query, basis, body, bodyView(query, body, 0u), BodyDeformation(0u, vec2f(1.0), mat3x3f()), &hit);
        }
    }
    return hit;
}
