#constants "../../scripts/docking/docking-layout.ts"
#include "../gpu/texel.wgsl"

// What lies either side of a seat sample on its line of insertion. Where rounding could change the answer, the sample is
// left to scripts/docking/seat/cpu-readings.ts.

var seatSamples: texture_2d<u32>;
var<storage, read_write> seatReadings: array<vec4u>;

// More than the rounding error of a coordinate, in millimetres.
var<uniform> seatLineWidth: f32;

struct SeatCrossing {
    distance: f32,
    kind: f32,
    entering: bool
}

struct SeatLine {
    behind: SeatCrossing,
    ahead: SeatCrossing,

    // The sample is where the line leaves the target.
    leaving: bool
}

fn seatSample(index: u32) -> vec3f {
    return bitcast<vec3f>(textureLoad(seatSamples, gpuTexel(index), 0).xyz);
}

fn seatOpenLine() -> SeatLine {
    return SeatLine(SeatCrossing(-GAP_NONE, 0.0, false), SeatCrossing(GAP_NONE, 0.0, true), false);
}

// No crossing further on than this can matter.
fn seatHorizon(line: SeatLine) -> f32 {
    return select(line.ahead.distance, 0.0, line.behind.entering) + DEPTH_IN_WIDTHS * seatLineWidth;
}

struct SeatHit {
    // Of the corners, where the line meets them. All 0 for a miss.
    weights: vec3f,
    entering: bool,

    // So near an edge that the line may only have brushed the surface.
    marginal: bool
}

// Takes a triangle's corners across the line, which is as wide as its rounding error and so cannot slip between two.
fn seatHit(x: vec3f, y: vec3f) -> SeatHit {
    let edgeX = x.yzx - x;
    let edgeY = y.yzx - y;
    let area = edgeX.x * edgeY.y - edgeY.x * edgeX.y;
    let sides = (x * edgeY - y * edgeX) * select(1.0, -1.0, area < 0.0);
    let width = vec3f(seatLineWidth);
    let reach = width * (abs(edgeX) + abs(edgeY));
    let withinBox = any(x <= width) & any(x >= -width) & any(y <= width) & any(y >= -width);

    // A hit just past an edge is taken on that edge: the plane of a grazing triangle could be anywhere by then.
    let weights = select(sides, vec3f(0.0), sides < vec3f(0.0)).yzx;
    return SeatHit(weights * f32(all(sides >= -reach) & withinBox), area < 0.0, any(sides < reach));
}

fn seatNearer(known: SeatCrossing, found: SeatCrossing) -> SeatCrossing {
    let lead = abs(known.distance) - abs(found.distance);
    let tied = (abs(lead) < DEPTH_IN_WIDTHS * seatLineWidth) & (known.entering != found.entering);
    return SeatCrossing(
        select(known.distance, found.distance, lead > 0.0),
        select(select(known.kind, found.kind, lead > 0.0), FACE_CONTESTED, tied),
        select(known.entering, found.entering, lead > 0.0)
    );
}

// Takes the corners along the line.
fn seatCross(line: ptr<function, SeatLine>, hit: SeatHit, z: vec3f, kind: f32) {
    let distance = dot(hit.weights, z) / dot(hit.weights, vec3f(1.0));
    let crossing = SeatCrossing(distance, select(kind, FACE_CONTESTED, hit.marginal), hit.entering);
    (*line).leaving |= !hit.entering & (abs(distance) < DEPTH_IN_WIDTHS * seatLineWidth);
    if (distance > 0.0) {
        (*line).ahead = seatNearer((*line).ahead, crossing);
    } else {
        (*line).behind = seatNearer((*line).behind, crossing);
    }
}

// A face that is not contested parts inside from outside, so the nearest one behind tells the side.
fn seatReading(line: SeatLine) -> vec4u {
    let inside = line.behind.entering;
    let gap = select(line.ahead.distance, line.behind.distance, inside);
    let kind = select(line.ahead.kind, line.behind.kind, inside);
    let unknown = (kind == FACE_CAP) | (!inside & !line.ahead.entering);
    let undecided = line.leaving | (kind >= FACE_CONTESTED) | (line.behind.kind >= FACE_CONTESTED);
    let blocked = !inside & (line.behind.distance > -GAP_NONE);
    return bitcast<vec4u>(vec4f(gap, gap, select(f32(unknown), READING_UNDECIDED, undecided), f32(blocked)));
}
