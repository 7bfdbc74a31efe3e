#constants "../../scripts/light/light-layout.ts"
#include "stream.wgsl"

// See inject.wgsl.
var<storage, read> latticeWalls: array<vec4u>;

// How far a wall runs ahead of a change in its light, for the cube of its albedo, so that dark rooms, which settle soon
// anyway, do not overshoot; and for how many steps, for each cell of the room's size.
const WALL_LEAD: f32 = 0.56;
const WALL_MEMORY: f32 = 0.78;

// Streams, with Lambertian walls. While the light on a wall changes, it reflects a little of the change in advance,
// which makes up for the time that light spends in flight and leaves the steady state as it is. Its gain stays below
// 1, so the solver cannot run away.
fn wallStream(index: u32) -> StreamNode {
    let node = streamIn(index);
    let wall = latticeWalls[index];
    let albedo = min(volumeColor(wall.x), vec3f(1.0));
    let recent = select(stateLight[LATTICE_REST], node.onWalls, all(stateLight[LATTICE_REST] == vec3f(0.0)));
    let lead = min(WALL_LEAD * albedo * albedo * albedo, 0.95 * (1.0 - albedo));
    streamClose(node, volumeColor(wall.y) + max(albedo * node.onWalls + lead * (node.onWalls - recent), vec3f(0.0)));
    stateLight[LATTICE_REST] = mix(recent, node.onWalls, 1.0 / (1.0 + WALL_MEMORY * node.roomSize));
    return node;
}
