#include "launch.wgsl"
#include "state.wgsl"

// A run of births, evenly spaced in time.

// The first one's time, counted from the start of the coming step, and the time from each to the next.
var<uniform> emitTime: f32;
var<uniform> emitInterval: f32;

var<uniform> emitFirstSlot: u32;
var<uniform> emitCapacity: u32;
var<uniform> emitFirstSerial: u32;
var<uniform> emitFlags: u32;

// How many births of the run come before the one in a slot.
fn emitRank(index: u32) -> u32 {
    return index - emitFirstSlot + select(0u, emitCapacity, index < emitFirstSlot);
}

fn emitFrom(index: u32, place: vec3f, frame: mat3x3f, inherited: vec3f) {
    let rank = emitRank(index);
    var particle = launchParticle(emitFirstSerial + rank, place, frame, emitTime + emitInterval * f32(rank), emitFlags);
    particle.velocity += inherited;
    particleStore(index, particle);
}
