#constants "../../scripts/shading/shading-layout.ts"
#include "../gpu/texel.wgsl"
#include "volume-node.wgsl"

// Every light volume of the app, finest first: see scripts/shading/volume-atlas.ts.
var volumeAtlas: texture_2d<u32>;
var<uniform> volumeRecords: array<vec4f, VOLUME_RECORDS_LENGTH>;
var<uniform> volumeCount: i32;

fn volumeRecord(volume: i32, part: i32) -> vec4f {
    return volumeRecords[VOLUME_VECTORS * volume + part];
}

// From world to lattice space. `w` is 1 for a point and 0 for a direction.
fn volumeLocal(volume: i32, world: vec3f, w: f32) -> vec3f {
    return vec4f(world, w) * mat3x4f(volumeRecord(volume, 0), volumeRecord(volume, 1), volumeRecord(volume, 2));
}

// 1 in the box, fading to 0 a cell outside it. Fading inside would let the sky into a room that the box fits exactly.
fn volumeCoverage(volume: i32, local: vec3f) -> f32 {
    let beyond = max(-0.5 - local, local + 0.5 - volumeRecord(volume, 3).xyz);
    return 1.0 - smoothstep(0.0, 1.0, max(beyond.x, max(beyond.y, beyond.z)));
}

fn volumeTexel(volume: i32, node: vec3f, plane: f32) -> vec4u {
    let lattice = volumeRecord(volume, 3);
    let first = i32(lattice.w + plane * volumeRecord(volume, 4).x);
    return textureLoad(volumeAtlas, gpuTexel(u32(first) + gpuWhole(node.x + lattice.x * (node.y + lattice.y * node.z))), 0);
}

// The cell of eight nodes round a point: its low corner, and how far across it the point is.
struct VolumeCell {
    corner: vec3f,
    across: vec3f
}

fn volumeCell(volume: i32, local: vec3f) -> VolumeCell {
    let held = clamp(local, vec3f(0.0), volumeRecord(volume, 3).xyz - 1.001);
    return VolumeCell(floor(held), fract(held));
}

// One of the four corners of the tetrahedron round a point in a cell, and its weight.
fn volumeTetrahedron(across: vec3f, corner: i32) -> vec4f {
    let ahead = step(across.yzx, across);
    let rank = select(ahead + 1.0 - ahead.zxy, vec3f(2.0, 1.0, 0.0), all(ahead > vec3f(0.5)));
    let offset = step(vec3f(2.5 - f32(corner)), rank);
    let upper = mix(vec3f(1.0), across, offset);
    let lower = across * (1.0 - offset);
    return vec4f(offset, min(upper.x, min(upper.y, upper.z)) - max(lower.x, max(lower.y, lower.z)));
}

// Whether a wall lies between a node and a point of a surface. The surface's own plane does not count.
fn volumeWallHides(word: u32, offset: vec3f, facing: vec3f) -> bool {
    let wall = volumeWall(word);
    let along = dot(wall.xyz, facing);
    return (dot(wall.xyz, offset) + wall.w < 0.0) & (along * abs(along) < 0.81 * dot(wall.xyz, wall.xyz));
}

// The same for any of the three walls in a node's second texel.
fn volumeWallsHide(walls: vec4u, offset: vec3f, facing: vec3f) -> bool {
    return volumeWallHides(walls.y, offset, facing) | volumeWallHides(walls.z, offset, facing) | volumeWallHides(walls.w, offset, facing);
}
