#constants "../../scripts/light/light-layout.ts"
#constants "../../scripts/shading/shading-layout.ts"
#constants "../../scripts/grid/grid-layout.ts"
#include "nearby.wgsl"
#include "surface.wgsl"

// The links that a node found blocked, and its three nearest walls. Then, for each wall, where to aim at it: the mean
// of its hits in seven bits an axis, its share of the blocked links in six, and one link that surely hits it.
var<storage, read_write> latticeHits: array<array<vec4u, 2>>;

// Both ends of a link must see a surface on which one of them lies.
const LINK_OVERSHOOT: f32 = 1.002;

// Each hit's normal, and how far along its link it is.
var<private> linkHits: array<vec4f, LATTICE_LINKS>;

// The nearest plane that is not parallel to two others, and its distance; zero if there is none.
fn linkNearestWall(blocked: u32, first: vec3f, second: vec3f) -> vec4f {
    var wall = vec4f(0.0, 0.0, 0.0, 9.0);
    for (var link = 0u; (blocked >> link) != 0u; link++) {
        let hit = linkHits[link];
        let height = hit.w * dot(latticeVelocity(link), hit.xyz);
        if (latticeHas(blocked, link) & (height < wall.w) & (dot(hit.xyz, first) < 0.95) & (dot(hit.xyz, second) < 0.95)) {
            wall = vec4f(hit.xyz, height);
        }
    }
    return wall;
}

fn linkPackWall(wall: vec4f) -> u32 {
    return select(0u, volumePackWall(wall.xyz, wall.w), wall.w < 9.0);
}

// Gives each hit to the wall that it is most nearly parallel to.
fn linkAim(blocked: u32, walls: mat3x4f, wall: i32) -> u32 {
    var sum = vec4f(0.0);
    var total = 0.0;
    var surest = vec2f(0.0, 9.0);
    for (var link = 0u; (blocked >> link) != 0u; link++) {
        let hit = linkHits[link];
        let alike = vec4f(hit.xyz, -1e-3) * walls - 2.0 * step(vec3f(9.0), vec3f(walls[0].w, walls[1].w, walls[2].w));
        let best = select(select(2, 1, alike.y >= alike.z), 0, alike.x >= max(alike.y, alike.z));
        let weight = select(0.0, latticeWeight(link), latticeHas(blocked, link));
        total += weight;
        if ((weight > 0.0) & (best == wall)) {
            sum += weight * vec4f(-hit.w * latticeVelocity(link), 1.0);
            surest = select(surest, vec2f(f32(link), hit.w), hit.w < surest.y);
        }
    }
    let mean = vec3u(63.0 * sum.xyz / max(sum.w, 1e-9) + 63.5);
    return mean.x | (mean.y << 7u) | (mean.z << 14u) | (u32(63.0 * sum.w / max(total, 1e-9) + 0.5) << 21u) | (u32(surest.x) << 27u);
}

fn kernelMain(index: u32) {
    let node = latticeNode(index);
    var blocked = 0u;
    var buried = false;
    let links = select(0u, u32(LATTICE_LINKS), nearbySurface(node));
    for (var link = 0u; link < links; link++) {
        let hit = surfaceTrace(node, -LINK_OVERSHOOT * latticeVelocity(link), BODY_SKIP_NONE);
        if (hit.body != BODY_NONE) {
            blocked |= 1u << link;
            linkHits[link] = vec4f(normalize(latticeOffset(hit.normal)), LINK_OVERSHOOT * hit.fraction);

            // A node that lies in a surface belongs to neither side.
            buried = buried | (hit.fraction < 1e-3) | !surfaceIsDrawn(hit);
        }
    }

    let first = linkNearestWall(blocked, vec3f(0.0), vec3f(0.0));
    let second = linkNearestWall(blocked, first.xyz, vec3f(0.0));
    let walls = mat3x4f(first, second, linkNearestWall(blocked, first.xyz, second.xyz));
    latticeHits[index][0] = vec4u(blocked, linkPackWall(first) | select(0u, u32(VOLUME_BURIED), buried), linkPackWall(second), linkPackWall(walls[2]));
    latticeHits[index][1] = vec4u(0u, linkAim(blocked, walls, 0), linkAim(blocked, walls, 1), linkAim(blocked, walls, 2));
}
