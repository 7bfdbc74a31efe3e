#constants "../../scripts/docking/docking-layout.ts"
#constants "../../scripts/grid/grid-layout.ts"
#include "../grid/references.wgsl"

// What lies either side of a seat sample on its line of insertion. The twin of scripts/docking/seat/cpu-readings.ts.

var seatSamples: texture_2d<u32>;
var<storage, read_write> seatReadings: array<vec4u>;

// The target's grid, alone in its atlas. The first corner of a triangle is followed by one of FACE_*.
var gridTriangles: texture_2d<u32>;
var<uniform> seatGridCorner: vec3f;
var<uniform> seatGridDimensions: vec3f;

// From a sample to grid space. The third column is a millimetre of the insertion.
var<uniform> seatToGrid: mat3x3f;
var<uniform> seatGridOffset: vec3f;

// Takes an offset in grid space to millimetres: two coordinates across the insertion, and one along it.
var<uniform> seatLineFrame: mat3x3f;

// More than the rounding error of those, in millimetres.
var<uniform> seatLineWidth: f32;

struct SeatCrossing {
    distance: f32,
    kind: f32,
    entering: bool,

    // So near an edge that the line may only have brushed the surface.
    marginal: bool
}

struct SeatLine {
    point: vec3f,
    behind: SeatCrossing,
    ahead: SeatCrossing
}

// The line is as wide as its rounding error, so it cannot slip between neighbours.
fn seatCross(triangle: u32, line: ptr<function, SeatLine>) {
    let a = bitcast<vec4f>(textureLoad(gridTriangles, gpuTexel(triangle), 0));
    let b = bitcast<vec4f>(textureLoad(gridTriangles, gpuTexel(triangle + 1u), 0));
    let c = bitcast<vec4f>(textureLoad(gridTriangles, gpuTexel(triangle + 2u), 0));
    let offsets = mat3x3f(a.xyz - (*line).point, b.xyz - (*line).point, c.xyz - (*line).point);
    let x = seatLineFrame[0] * offsets;
    let y = seatLineFrame[1] * offsets;
    let edgeX = x.yzx - x;
    let edgeY = y.yzx - y;
    let area = edgeX.x * edgeY.y - edgeY.x * edgeX.y;
    let sides = (x * edgeY - y * edgeX) * select(1.0, -1.0, area < 0.0);
    let width = vec3f(seatLineWidth);
    let reach = width * (abs(edgeX) + abs(edgeY));
    let withinBox = any(x <= width) & any(x >= -width) & any(y <= width) & any(y >= -width);

    // A hit just past an edge is taken on that edge: the plane of a grazing triangle could be anywhere by then.
    let weights = select(sides, vec3f(0.0), sides < vec3f(0.0)).yzx;
    let distance = dot(weights, seatLineFrame[2] * offsets) / (weights.x + weights.y + weights.z);
    let nearer = (distance > (*line).behind.distance) & (distance < (*line).ahead.distance);
    if (all(sides >= -reach) & withinBox & (area != 0.0) & nearer) {
        let crossing = SeatCrossing(distance, a.w, area < 0.0, any(sides < 2.0 * reach));
        if (distance > 0.0) {
            (*line).ahead = crossing;
        } else {
            (*line).behind = crossing;
        }
    }
}

// One walk, from where the line enters the grid until the sample's side and gap are certain.
fn seatWalk(index: u32) -> SeatLine {
    let point = seatToGrid * bitcast<vec3f>(textureLoad(seatSamples, gpuTexel(index), 0).xyz) + seatGridOffset;
    var line = SeatLine(point, SeatCrossing(-GAP_NONE, 0.0, false, false), SeatCrossing(GAP_NONE, 0.0, true, false));

    // A box is clipped from zero on, so the line starts from before the grid.
    let along = seatToGrid[2];
    let dimensions = seatGridDimensions;
    let fromCorner = point - seatGridCorner;
    let back = (length(fromCorner) + length(dimensions)) / length(along);
    let margin = 4.0 * seatLineWidth * (abs(seatToGrid[0]) + abs(seatToGrid[1]) + abs(along)) + back * abs(along) / 65536.0;
    let low = back * along - fromCorner;
    let inside = boxClip(low - margin, low + dimensions + margin, boxReciprocal(along), 2.0 * back) - back;
    let span = inside.y - inside.x;
    let path = span * along;
    let reciprocal = boxReciprocal(path);
    let overstep = GRID_OVERSTEP * (dimensions + margin);
    let forwards = select(-overstep, overstep, reciprocal > vec3f(0.0));
    let walk = GridWalk(fromCorner + inside.x * along, path, reciprocal, dimensions, 0u, forwards, margin + 2.0 * overstep);
    let slabs = gridSlabs(walk);

    var walked = select(2.0, 0.0, span > 0.0);
    var end = 1.0;
    while (walked <= end) {
        // Empty space has a loop of its own, so that threads reach their triangles together.
        var stretch: GridStretch;
        loop {
            stretch = gridStretchAt(walk, walked);
            walked = stretch.exit;
            if (stretch.occupied | (walked > end)) {
                break;
            }
        }
        var candidates = GridCandidates(0u, GRID_GROUP_TEXELS * stretch.firstGroup, stretch.occupied);
        while (candidates.more) {
            let firstTexel = candidates.nextTexel;
            candidates = gridCandidates(walk, slabs, stretch, firstTexel, 1.0);
            for (var bits = candidates.bits; bits != 0u; bits &= bits - 1u) {
                seatCross(GRID_TRIANGLE_TEXELS * gridFirstCandidate(firstTexel, bits), &line);
            }
        }
        let last = select(line.ahead.distance, 0.0, line.behind.entering & !line.behind.marginal);
        end = select(1.0, (last - inside.x) / span, last < inside.y);
    }
    return line;
}

// See scripts/docking/docking-layout.ts. The surface has no buried face, so a clean crossing tells the side.
fn seatReading(line: SeatLine) -> vec4f {
    let behind = line.behind;
    let ahead = line.ahead;
    let inside = select(behind.entering, !ahead.entering, behind.marginal & (behind.kind != FACE_SHEET));
    let gap = select(ahead.distance, behind.distance, inside);
    let fromBehind = !inside & !ahead.entering & (!ahead.marginal | (ahead.kind == FACE_SHEET));
    let unknown = (select(ahead.kind, behind.kind, inside) == FACE_CAP) | fromBehind;
    return vec4f(gap, gap, f32(unknown), f32(!inside & (behind.distance > -GAP_NONE)));
}
