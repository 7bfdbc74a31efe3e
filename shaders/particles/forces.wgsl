#constants "../../scripts/particles/particle-layout.ts"
#include "particle.wgsl"

var<private> forceHasTurbulence: bool = false;
var<private> forceHasFields: bool = false;

// Gravity, and drag times the wind.
var<uniform> forceSteady: vec3f;

// The root mean square of the acceleration, and waves in a unit of length.
var<uniform> forceTurbulence: vec2f;

// How far each of the four sets of waves has travelled, in wavelengths.
var<uniform> forceTurbulencePhases: vec4f;

// Two for each field: its centre and 1 / radius^2, then its axis times its swirl, and its pull.
var<uniform> forceFields: array<vec4f, FORCE_FIELD_VECTORS>;
var<uniform> forceFieldCount: i32;

// Close to the sine of whole turns, and unlike `sin` as exact far from zero as near it.
fn forceWave(turns: vec3f) -> vec3f {
    let t = 2.0 * fract(turns) - 1.0;
    return 4.0 * t * (1.0 - abs(t));
}

// No component changes along its own axis, so the flow has no sinks in which particles would gather.
fn forceEddies(place: vec3f, phases: vec2f) -> vec3f {
    return forceWave(0.8 * place.yzx + 0.6 * place.zxy + phases.x) + forceWave(0.5 * place.yzx - 0.71 * place.zxy + phases.y);
}

fn forceOfTurbulence(position: vec3f) -> vec3f {
    // The small eddies lie askew to the large, which hides the period of both.
    let askew = mat3x3f(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
    let place = forceTurbulence.y * position;
    let small = forceEddies(2.17 * (askew * place), forceTurbulencePhases.zw) * askew;
    return 0.48 * forceTurbulence.x * (forceEddies(place, forceTurbulencePhases.xy) + 0.6 * small);
}

fn forceOfFields(particle: Particle) -> vec3f {
    var total = vec3f(0.0);
    for (var i = 0; i < forceFieldCount; i++) {
        let place = forceFields[2 * i];
        let strengths = forceFields[2 * i + 1];
        let inward = (place.xyz - particleOrigin(particle)) - particle.position;
        let squared = dot(inward, inward);
        let around = cross(inward, strengths.xyz);
        let swirl = around * sqrt(dot(strengths.xyz, strengths.xyz) / max(dot(around, around), 1e-20));
        total += max(1.0 - squared * place.w, 0.0) * (strengths.w * inverseSqrt(max(squared, 1e-20)) * inward + swirl);
    }
    return total;
}

// All forces but the drag on the particle's own velocity. They are taken as steady over one step.
fn particleAcceleration(particle: Particle) -> vec3f {
    var total = forceSteady;
    if (forceHasTurbulence) {
        total += forceOfTurbulence(particleOrigin(particle) + particle.position);
    }
    if (forceHasFields) {
        total += forceOfFields(particle);
    }
    return total;
}
