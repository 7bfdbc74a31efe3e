#constants "../../scripts/grid/grid-layout.ts"
#include "../grid/references.wgsl"
#include "line.wgsl"

// The target's grid, alone in its atlas. The first corner of a triangle is followed by one of FACE_*.
var gridTriangles: texture_2d<u32>;
var<uniform> seatGridCorner: vec3f;
var<uniform> seatGridDimensions: vec3f;

// From a sample to grid space. The third column is a millimetre of the insertion.
var<uniform> seatToGrid: mat3x3f;
var<uniform> seatGridOffset: vec3f;

// Takes an offset in grid space to millimetres: two coordinates across the insertion, and one along it.
var<uniform> seatLineFrame: mat3x3f;

fn seatTry(line: ptr<function, SeatLine>, point: vec3f, triangle: u32) {
    let a = bitcast<vec4f>(textureLoad(gridTriangles, gpuTexel(triangle), 0));
    let b = bitcast<vec4f>(textureLoad(gridTriangles, gpuTexel(triangle + 1u), 0));
    let c = bitcast<vec4f>(textureLoad(gridTriangles, gpuTexel(triangle + 2u), 0));
    let offsets = mat3x3f(a.xyz - point, b.xyz - point, c.xyz - point);
    let hit = seatHit(seatLineFrame[0] * offsets, seatLineFrame[1] * offsets);
    if (any(hit.weights > vec3f(0.0))) {
        seatCross(line, hit, seatLineFrame[2] * offsets, a.w);
    }
}

// One walk, from where the line enters the grid until the sample's side and gap are certain.
fn kernelMain(index: u32) {
    let point = seatToGrid * seatSample(index) + seatGridOffset;
    var line = seatOpenLine();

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
        var stretch = GridStretch(false, 0u, 0.0, vec3f(0.0), 0.0);
        while (!stretch.occupied & (walked <= end)) {
            stretch = gridStretchAt(walk, walked);
            walked = stretch.exit;
        }
        var candidates = GridCandidates(0u, GRID_GROUP_TEXELS * stretch.firstGroup, stretch.occupied);
        while (candidates.more) {
            let firstTexel = candidates.nextTexel;
            candidates = gridCandidates(walk, slabs, stretch, firstTexel, 1.0);
            for (var bits = candidates.bits; bits != 0u; bits &= bits - 1u) {
                seatTry(&line, point, GRID_TRIANGLE_TEXELS * gridFirstCandidate(firstTexel, bits));
            }
        }
        let last = seatHorizon(line);
        end = select(1.0, (last - inside.x) / span, last < inside.y);
    }
    seatReadings[index] = seatReading(line);
}
