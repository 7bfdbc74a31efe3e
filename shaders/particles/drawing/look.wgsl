#constants "../../../scripts/particles/drawing/drawing-layout.ts"
#constants "../../../scripts/particles/particle-layout.ts"
#include "../traits.wgsl"
#include "thinning.wgsl"

// What billboards, meshes and trails share: which particle a vertex belongs to, and that particle's size and colour.

var<private> lookIsSorted: bool = false;
var<private> lookIsReversed: bool = false;
var<private> lookHasGraphs: bool = false;
var<private> lookSizeVaries: bool = false;
var<private> lookIsAnimated: bool = false;
var<private> lookWidens: bool = false;

// The ranks by age of the particles to draw, the furthest first.
var<storage, read> lookOrder: array<vec4u>;

// How many particles are drawn, and how many of them an instance holds.
var<uniform> lookCount: u32;
var<uniform> lookCopies: u32;

var<uniform> lookColor: vec4f;

// The size, and its variation.
var<uniform> lookSize: vec2f;

// Samples from birth to death: the first colour and the opacity, and the second colour and the size.
var<uniform> lookColorGraph: array<vec4f, GRAPH_SAMPLES>;
var<uniform> lookSizeGraph: array<vec4f, GRAPH_SAMPLES>;

// The flipbook's columns and rows, the first tile, and the number of animations to choose from.
var<uniform> lookTiles: vec4f;

// The frames in an animation and in a life, and the last that is reached.
var<uniform> lookFrames: vec3f;

// The width of a pixel is x times the depth, plus y. Only an orthographic camera has y.
var<uniform> lookPixel: vec2f;

// In pixels. A thinner particle would fall between pixels and twinkle, so it is drawn wider and fainter.
const LOOK_LEAST_RADIUS: f32 = 0.7;

// Beyond this it would be too faint for eight bits.
const LOOK_MOST_WIDENING: f32 = 3.0;

struct Look {
    particle: Particle,
    slot: u32,

    // From 0 at birth to 1 at death.
    progress: f32,

    // Zero for a dead particle, whose triangles then have no area.
    size: f32,
    color: vec4f
}

// What each kind of drawing makes of a vertex.
struct LookVertex {
    position: vec3f,
    uv: vec2f,
    color: vec4f,
    normal: vec3f,

    // Where its light is looked up. A corner may lie inside a wall.
    centre: vec3f
}

fn lookRank(number: u32) -> u32 {
    let clamped = min(number, lookCount - 1u);
    var rank = thinningRank(select(number, lookCount - 1u - clamped, lookIsReversed));
    if (lookIsSorted) {
        let four = lookOrder[clamped >> 2u];
        rank = four[clamped & 3u];
    }
    if (lookIsSorted || lookIsReversed) {
        rank = select(particleCount, rank, number < lookCount);
    }
    return rank;
}

fn lookOf(instance: u32, copy: f32) -> Look {
    let rank = lookRank(lookCopies * instance + gpuWhole(copy));
    let particle = particleByAge(rank);
    let slot = particleSlotByAge(rank);
    let progress = saturate(particle.age / max(particleLife(slot), 1e-20));
    var size = select(lookSize.x, 0.0, particlePhase(particle) == PARTICLE_DEAD);
    if (lookSizeVaries) {
        size *= particleVary(slot, TRAIT_SIZE, lookSize.y);
    }
    var color = vec4f(1.0, 1.0, 1.0, saturate((1.0 - progress) / GRAPH_FADE));
    if (lookHasGraphs) {
        let place = progress * (GRAPH_SAMPLES - 1);
        let before = min(floor(place), GRAPH_SAMPLES - 2);
        let index = gpuWhole(before);
        let first = mix(lookColorGraph[index], lookColorGraph[index + 1u], place - before);
        let second = mix(lookSizeGraph[index], lookSizeGraph[index + 1u], place - before);
        color = vec4f(mix(first.rgb, second.rgb, particleTrait(slot, TRAIT_COLOR)), first.a);
        size *= second.w;
    }
    return Look(particle, slot, progress, size, lookColor * color);
}

// The radius to draw, and the true one as a share of it.
fn lookWiden(radius: f32, depth: f32) -> vec2f {
    if (!lookWidens) {
        return vec2f(radius, 1.0);
    }
    let drawn = clamp(LOOK_LEAST_RADIUS * (lookPixel.x * depth + lookPixel.y), radius, LOOK_MOST_WIDENING * radius);
    return vec2f(drawn, radius / max(drawn, 1e-30));
}

// From a place in the particle's picture to one in the flipbook.
fn lookUv(look: Look, uv: vec2f) -> vec2f {
    if (!lookIsAnimated) {
        return uv;
    }
    // The halves keep a quotient that should be whole from rounding down.
    let played = min(floor(look.progress * lookFrames.y), lookFrames.z);
    let frame = played - lookFrames.x * floor((played + 0.5) / lookFrames.x);
    let tile = lookTiles.z + lookFrames.x * floor(lookTiles.w * particleTrait(look.slot, TRAIT_ANIMATION)) + frame;
    let row = floor((tile + 0.5) / lookTiles.x);
    return (vec2f(tile - row * lookTiles.x, min(row, lookTiles.y - 1.0)) + uv) / lookTiles.xy;
}
