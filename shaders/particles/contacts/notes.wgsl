#constants "../../../scripts/particles/particle-layout.ts"
#include "../../gpu/octahedron.wgsl"
#include "../flight.wgsl"
#include "tally-entries.wgsl"
#include "triggers.wgsl"

// What a particle meets in one step. Its flags say whether these are of this step, so most particles never write them.
var<private> noteHasDetails: bool = false;
var<storage, read_write> noteTallies: array<vec4u>;

// Of the latest impact: its point, and then its folded normal in two bytes under its speed.
var<storage, read_write> noteDetails: array<vec4u>;

var<private> noteTally: Tally;
var<private> noteDetail: vec4u;

// Every change of position goes through here, so that no trigger is missed.
fn noteMove(particle: ptr<function, Particle>, displacement: vec3f) {
    if (triggersExist) {
        noteTally.triggers |= triggersTouched(*particle, displacement, TRIGGER_NOW);
    }
    (*particle).position += displacement;
}

fn noteImpact(particle: ptr<function, Particle>, part: u32, point: vec3f, normal: vec3f, speed: f32) {
    noteTally = tallyAdd(noteTally, part, ((*particle).flags & PARTICLE_HAS_HIT) == 0u);
    (*particle).flags |= PARTICLE_HAS_HIT | PARTICLE_IMPACTED;
    if (noteHasDetails) {
        let folded = vec2u(127.5 + 127.0 * octahedronFold(normal));
        noteDetail = vec4u(bitcast<vec3u>(point), (((bitcast<u32>(abs(speed)) + 0x4000u) >> 15u) << 16u) | (folded.y << 8u) | folded.x);
    }
}

// Stores a particle and its notes at the end of a step. `start` is how it began, once aged.
fn noteStore(index: u32, start: Particle, end: Particle) {
    var particle = end;
    if (triggersExist) {
        noteTally.triggers = (noteTally.triggers | triggersTouched(end, vec3f(0.0), TRIGGER_NOW)) & ~triggersHolding(start, particleStep);
    }
    if ((noteTally.triggers != 0u) | ((particle.flags & PARTICLE_IMPACTED) != 0u)) {
        particle.flags |= PARTICLE_NOTED;
        noteTallies[index] = tallyPack(noteTally);
        if (noteHasDetails) {
            noteDetails[index] = noteDetail;
        }
    }
    particleStore(index, particle);
}
