#constants "../../../scripts/particles/contacts/contact-layout.ts"
#constants "../../../scripts/particles/particle-layout.ts"
#include "../../grid/box.wgsl"
#include "../particle.wgsl"

var<private> triggersExist: bool = false;

// See scripts/particles/contacts/trigger-volumes.ts. The masks have a bit for each trigger.
var<uniform> triggerRows: array<vec4f, TRIGGER_VECTORS>;
var<uniform> triggerCount: u32;
var<uniform> triggersEnabled: u32;
var<uniform> triggersRound: u32;

// Which of a trigger's two poses.
const TRIGGER_NOW: u32 = 0u;
const TRIGGER_BEFORE: u32 = 3u;

// The triggers that a particle touches on a straight way from where it is.
fn triggersTouched(particle: Particle, displacement: vec3f, pose: u32) -> u32 {
    var touched = 0u;
    for (var i = 0u; i < triggerCount; i++) {
        let rows = mat3x4f(triggerRows[6u * i + pose], triggerRows[6u * i + pose + 1u], triggerRows[6u * i + pose + 2u]);
        let start = vec4f((particleOrigin(particle) - vec3f(rows[0].w, rows[1].w, rows[2].w)) + particle.position, 0.0) * rows;
        let path = vec4f(displacement, 0.0) * rows;
        let inBox = boxClip(-0.5 - start, 0.5 - start, boxReciprocal(path), 1.0);
        let nearest = start + saturate(-dot(start, path) / max(dot(path, path), 1e-30)) * path;
        let touches = select(inBox.x <= inBox.y, dot(nearest, nearest) <= 0.25, ((triggersRound >> i) & 1u) != 0u);
        touched |= u32(touches) << i;
    }
    return touched & triggersEnabled;
}

// Those that it cannot enter in a step that has just aged it: the ones that it is in, unless it is born there.
fn triggersHolding(particle: Particle, seconds: f32) -> u32 {
    let held = select(triggersTouched(particle, vec3f(0.0), TRIGGER_BEFORE), 0u, particle.age <= seconds);
    return select(0xffffffffu, held, (particle.age > 0.0) & (particlePhase(particle) != PARTICLE_DEAD));
}
