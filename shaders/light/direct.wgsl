#constants "../../scripts/grid/grid-layout.ts"
#include "../shading/scene-lights.wgsl"
#include "medium.wgsl"
#include "surface.wgsl"

// How far a ray must go to leave the whole scene, in cells.
var<uniform> directReach: f32;

// The share of a light that passes the fog on its way to a point. What scatters forwards counts as passing.
fn directTransmittance(local: vec3f, light: SceneLight) -> vec3f {
    if (!latticeHasFog) {
        return vec3f(1.0);
    }
    let direction = latticeOffset(light.direction) * latticeCellSize;
    let limit = select(light.distance / latticeCellSize, directReach, light.distance == 0.0);
    let inside = boxClip(-0.5 - local, latticeDimensions - 0.5 - local, boxReciprocal(direction), limit);
    let span = max(inside.y - inside.x, 0.0);
    let steps = min(ceil(span), 32.0);
    var depth = vec3f(0.0);
    for (var i = 0.5; i < steps; i += 1.0) {
        let node = clamp(round(local + (inside.x + span * i / steps) * direction), vec3f(0.0), latticeDimensions - 1.0);
        let medium = mediumAt(latticeIndex(node));
        depth += span / steps * (medium.scattering + medium.absorption);
    }
    return exp(-depth);
}

// Marked bodies cast no shadow.
fn directSees(local: vec3f, light: SceneLight) -> bool {
    let distance = select(light.distance, directReach * latticeCellSize, light.distance == 0.0);
    return surfaceTrace(local, latticeOffset(distance * light.direction), BODY_SKIP_MARKED).body == BODY_NONE;
}

// The light of every lamp on a surface. The point, in lattice space, must lie a little above it.
fn directIrradiance(local: vec3f, worldNormal: vec3f, mask: u32) -> vec3f {
    var irradiance = vec3f(0.0);
    for (var i = 0u; i < sceneLightCount; i++) {
        let light = sceneLightBlurred(i, latticeWorld(local), 0.3 * latticeCellSize);
        let facing = light.irradiance * dot(light.direction, worldNormal);
        if (any(facing > vec3f(0.0)) && sceneLightReaches(light, mask) && directSees(local, light)) {
            irradiance += facing * directTransmittance(local, light);
        }
    }
    return latticeUnit * irradiance;
}
