#constants "../../scripts/grid/grid-layout.ts"
#include "walk.wgsl"

var gridReferences: texture_2d<u32>;

// What one bit is worth in each low coordinate of a packed box. The high ones follow.
const GRID_BOX_UNITS: vec3u = vec3u(1u, 1u << GRID_BOX_BITS, 1u << (2 * GRID_BOX_BITS));
const GRID_BOX_HIGH: u32 = 1u << (3 * GRID_BOX_BITS);

// Where a walk crosses one face of a packed box, along each axis: at (box & mask) * scale + offset.
struct GridFaces {
    mask: vec3u,
    scale: vec3f,
    offset: vec3f
}

// Some references of a list, from a texel on: bit i is set if the walk enters the box of the ith.
struct GridCandidates {
    bits: u32,
    nextTexel: u32,
    more: bool
}

// The faces by which a walk enters and leaves a box, as far as they are the same in every cell: see gridFacesInCell.
struct GridSlabs {
    near: GridFaces,
    far: GridFaces
}

fn gridFaces(walk: GridWalk, high: vec3<bool>) -> GridFaces {
    let units = vec3f(GRID_BOX_UNITS) * select(vec3f(1.0), vec3f(f32(GRID_BOX_HIGH)), high);
    let mask = GRID_BOX_STEPS * GRID_BOX_UNITS * (vec3u(high) * (GRID_BOX_HIGH - 1u) + 1u);
    return GridFaces(mask, walk.reciprocal / (GRID_BOX_STEPS * units), select(-walk.padding, walk.padding, high) - walk.start);
}

fn gridSlabs(walk: GridWalk) -> GridSlabs {
    return GridSlabs(gridFaces(walk, walk.reciprocal < vec3f(0.0)), gridFaces(walk, walk.reciprocal > vec3f(0.0)));
}

fn gridFacesInCell(faces: GridFaces, walk: GridWalk, stretch: GridStretch) -> GridFaces {
    return GridFaces(faces.mask, stretch.size * faces.scale, (stretch.corner + faces.offset) * walk.reciprocal);
}

fn gridCrossings(boxes: vec4u, mask: u32, scale: f32, offset: f32) -> vec4f {
    return vec4f(vec4i(boxes & vec4u(mask))) * scale + offset;
}

fn gridEarlier(a: vec4f, b: vec4f) -> vec4f {
    return select(b, a, a < b);
}

fn gridLater(a: vec4f, b: vec4f) -> vec4f {
    return select(b, a, a > b);
}

// Tests up to 28 boxes of a cell's list, four at a time, against the walk up to `limit`.
fn gridCandidates(walk: GridWalk, slabs: GridSlabs, stretch: GridStretch, firstTexel: u32, limit: f32) -> GridCandidates {
    let near = gridFacesInCell(slabs.near, walk, stretch);
    let far = gridFacesInCell(slabs.far, walk, stretch);
    var found = GridCandidates(0u, firstTexel, true);
    var firstBit = 1u;
    while (found.more & (firstBit != 1u << 28u)) {
        let boxes = textureLoad(gridReferences, gpuTexel(found.nextTexel), 0);
        let inX = gridCrossings(boxes, near.mask.x, near.scale.x, near.offset.x);
        let inY = gridCrossings(boxes, near.mask.y, near.scale.y, near.offset.y);
        let inZ = gridCrossings(boxes, near.mask.z, near.scale.z, near.offset.z);
        let outX = gridCrossings(boxes, far.mask.x, far.scale.x, far.offset.x);
        let outY = gridCrossings(boxes, far.mask.y, far.scale.y, far.offset.y);
        let outZ = gridCrossings(boxes, far.mask.z, far.scale.z, far.offset.z);
        let entries = gridLater(gridLater(inX, inY), gridLater(inZ, vec4f(0.0)));
        let exits = gridEarlier(gridEarlier(outX, outY), gridEarlier(outZ, vec4f(limit)));
        found.bits += firstBit * gpuWhole(dot(select(vec4f(0.0), vec4f(1.0, 2.0, 4.0, 8.0), entries <= exits), vec4f(1.0)));
        found.nextTexel += GRID_GROUP_TEXELS;
        found.more = boxes.w >= GRID_MORE_GROUPS;
        firstBit *= 16u;
    }
    return found;
}

// The triangle of the lowest set bit of some candidates.
fn gridFirstCandidate(firstTexel: u32, bits: u32) -> u32 {
    // GLSL ES 3.00 cannot count trailing zeros, but a power of two has its logarithm in its exponent.
    let place = (bitcast<u32>(f32(i32(bits & (0u - bits)))) >> 23u) - 127u;
    let triangles = textureLoad(gridReferences, gpuTexel(firstTexel + GRID_GROUP_TEXELS * (place >> 2u) + 1u), 0);
    let odd = (place & 1u) != 0u;
    return select(select(triangles.x, triangles.y, odd), select(triangles.z, triangles.w, odd), (place & 2u) != 0u);
}
