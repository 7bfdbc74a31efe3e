#constants "../../scripts/grid/grid-layout.ts"
#include "body-motion.wgsl"
#include "body-search.wgsl"
#include "swept-hit.wgsl"

// The error that following a body's motion adds, in units of TRIANGLE_ROUNDING.
const SWEEP_ROUNDINGS: f32 = 4.0;

// The chord that a body sees strays from the segment by less than this share of its length, if it bends but little.
const SWEEP_STRAY: f32 = 1.0 / 16.0;

struct SweepResult {
    hit: SweptHit,

    // The greatest bend of the moving bodies that the segment came near; negative if there were none. Each body sees
    // the segment as a chord of its own. So where they bend, the way to a hit is clear only of the body that was hit.
    bend: f32
}

// A body, and a query as that body sees it.
struct SweptBody {
    query: TraceQuery,
    view: BodyView,
    motion: BodyMotion,
    deformation: BodyDeformation
}

fn sweepBody(query: TraceQuery, times: vec2f, body: u32) -> SweptBody {
    let state = bodyTexel(body, BODY_STATE_TEXEL);
    let view = bodyView(query, body, state.x * BODY_START_TEXEL);
    var swept = SweptBody(query, view, BodyMotion(mat3x3f(), vec3f(0.0), vec3f(0.0), -1.0), BodyDeformation(state.y, times, mat3x3f()));
    if (state.x != 0u) {
        swept.motion = motionLoad(body);
        let chord = motionChord(swept.motion, view.fromAnchor, query.path, times);
        swept.view.fromAnchor = chord[0];
        swept.query.path = chord[1];
        swept.query.slop += SWEEP_ROUNDINGS * TRIANGLE_ROUNDING * (view.radius + dot(abs(chord[0]) + abs(swept.motion.anchorTravel), vec3f(1.0)));
        swept.deformation.gridToWorld = traceInverseRows(view.rows);
    }
    return swept;
}

fn sweepNormal(corners: mat3x3f, side: vec3f) -> vec3f {
    let normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    let facing = select(-normal, normal, dot(normal, side) >= 0.0);
    return select(side, normalize(facing), dot(facing, facing) > 1e-36);
}

// Works out where a hit is, and where its surface goes.
fn sweepFollow(swept: SweptBody, hit: TraceHit, times: vec2f, horizon: f32) -> SweptHit {
    let time = mix(times.x, times.y, hit.fraction);
    let approach = hit.fraction * swept.query.path;
    let offset = swept.view.fromAnchor + approach;

    // Within the body, in its starting pose.
    var flow = vec3f(0.0);
    var normal = hit.normal;
    var depth = hit.depth;
    var presentNormal = vec3f(0.0);
    if (swept.deformation.earlier != 0u) {
        let point = offset * swept.view.rows;
        let earlier = gridTriangleCorners(hit.triangle + swept.deformation.earlier);
        let travel = swept.deformation.gridToWorld * (gridTriangleCorners(hit.triangle) - earlier);
        let corners = swept.deformation.gridToWorld * (earlier - mat3x3f(point, point, point)) + travel * time;
        let weights = sweptNearest(corners).weights;
        flow = travel * weights;
        presentNormal = sweepNormal(corners, hit.normal);
        normal = sweepNormal(corners + travel * (horizon - time), presentNormal);
        depth = hit.hover + dot(corners * weights, normal);
    }

    let motion = swept.motion;
    let before = motionShare(motion, times.x);
    let travel = motionTravel(motion, offset);
    let moved = motionStretch(motion, before) * approach + motionRate(motion, times.x, time) * travel * (time - times.x);
    let atHorizon = motionStretch(motion, motionShare(motion, horizon));
    let normalToHorizon = traceInverseRows(atHorizon);
    let drift = motionRate(motion, time, horizon) * travel + atHorizon * flow;
    let carry = drift * (horizon - time);
    return SweptHit(true, hit.body, time, moved, approach, drift, carry, normalize(normalToHorizon * normal), hit.hover, depth, normalToHorizon * presentNormal);
}

// The first hit of a point that runs along a segment between two times of the frame, on bodies that move meanwhile.
// The hit says where its surface will be at the `horizon`, which is no earlier than the segment's end.
fn sweepScene(query: TraceQuery, times: vec2f, horizon: f32) -> SweepResult {
    var hit = TraceHit(BODY_NONE, 0u, 1.0, vec3f(0.0), 0.0, 0.0);
    var result = SweepResult(SweptHit(), -1.0);
    var nearest: SweptBody;
    var search = bodySearch(query);
    search.slack += SWEEP_STRAY * length(query.path);
    while (search.node < search.end) {
        let body = bodySearchNext(&search, hit.fraction);
        if (body != BODY_NONE) {
            let swept = sweepBody(query, times, body);
            result.bend = max(result.bend, swept.motion.bend);

            // A point that stands still can yet be hit by a surface that deforms.
            let path = swept.query.path;
            let hasLength = dot(path, path) > 1e-30;
            if (hasLength | (swept.deformation.earlier != 0u)) {
                traceBody(swept.query, traceBasis(normalize(select(vec3f(1.0), path, hasLength))), body, swept.view, swept.deformation, &hit);
            }
            if (hit.body == body) {
                nearest = swept;
            }
        }
    }
    if (hit.body != BODY_NONE) {
        result.hit = sweepFollow(nearest, hit, times, horizon);
    }
    return result;
}
