#constants "../../scripts/grid/grid-layout.ts"
#include "trace-body.wgsl"

// How a body gets from its pose at the start of the frame to its present one: see scripts/grid/body-motion.ts. Times
// are shares of the frame, and offsets are from the anchor, in the starting pose.
struct BodyMotion {
    // The point at an offset travels `anchorTravel + spread * offset` in the whole frame.
    spread: mat3x3f,
    anchorTravel: vec3f,
    turn: vec3f,
    bend: f32
}

fn motionLoad(body: u32) -> BodyMotion {
    let rows = bodyTexels(body, BODY_TRAVEL_TEXEL);
    let turn = bitcast<vec4f>(bodyTexel(body, BODY_TURN_TEXEL));
    let spread = transpose(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz));
    return BodyMotion(spread, vec3f(rows[0].w, rows[1].w, rows[2].w), turn.xyz, turn.w);
}

// sin(x) / x up to a right angle. The built-in sine need only be right to 11 bits.
fn motionSinc(x: vec4f) -> vec4f {
    let square = x * x;
    return 1.0 - square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0 * (1.0 - square / 72.0 * (1.0 - square / 110.0))));
}

// Takes a point's travel in the whole frame to its mean velocity between two times. Each point follows a helix round
// the axis of the turn, so the parts of one assembly move as one, and a door swings on its hinge wherever that is.
fn motionRate(motion: BodyMotion, start: f32, end: f32) -> mat3x3f {
    let angle = length(motion.turn);
    let axis = motion.turn / max(angle, 1e-30);

    // The chord between the two times is turned from the whole frame's chord by this much.
    let lag = 0.5 * angle * (start + end - 1.0);
    let sincs = motionSinc(vec4f(lag, 0.5 * lag, 0.5 * angle * (end - start), 0.5 * angle));
    let scale = sincs.z / sincs.w;
    let cosine = scale * (1.0 - 0.5 * lag * lag * sincs.y * sincs.y);
    let sine = scale * lag * sincs.x * axis;
    let axial = (1.0 - cosine) * axis;
    return mat3x3f(
        axial * axis.x + vec3f(cosine, sine.z, -sine.y),
        axial * axis.y + vec3f(-sine.z, cosine, sine.x),
        axial * axis.z + vec3f(sine.y, -sine.x, cosine)
    );
}

// Takes a point's travel in the whole frame to its travel up to a time.
fn motionShare(motion: BodyMotion, time: f32) -> mat3x3f {
    return motionRate(motion, 0.0, time) * time;
}

// Takes a direction in the starting pose to the same one at the time of a share.
fn motionStretch(motion: BodyMotion, share: mat3x3f) -> mat3x3f {
    return mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0) + share * motion.spread;
}

fn motionTravel(motion: BodyMotion, offset: vec3f) -> vec3f {
    return motion.anchorTravel + motion.spread * offset;
}

// A segment as the body sees it, as a start and a path: the chord between its two ends in the starting pose.
fn motionChord(motion: BodyMotion, fromAnchor: vec3f, path: vec3f, times: vec2f) -> mat2x3f {
    let before = motionShare(motion, times.x);
    let during = motionRate(motion, times.x, times.y) * (times.y - times.x);
    let start = (fromAnchor - before * motion.anchorTravel) * traceInverseRows(motionStretch(motion, before));
    return mat2x3f(start, (path - during * motionTravel(motion, start)) * traceInverseRows(motionStretch(motion, before + during)));
}
