// How particles lie in GPU memory. Shaders read these values through #constants, so this file imports nothing.
//
// A particle is two texels: its position and age, then its velocity and these flags.

export const PARTICLE_DEAD = 0;
export const PARTICLE_FLYING = 1;
export const PARTICLE_RESTING = 2;
export const PARTICLE_STUCK = 3;
export const PARTICLE_PHASE_MASK = 3;

/** It is not yet clear of its emitter's own model, and passes through it. */
export const PARTICLE_NEWBORN = 4;

/** Its position is relative to the second of its emitter's two origins. */
export const PARTICLE_ODD_ORIGIN = 8;

/** It has had an impact. */
export const PARTICLE_HAS_HIT = 16;

// In the last step: it wrote its notes; they hold an impact; it died.
export const PARTICLE_NOTED = 32;
export const PARTICLE_IMPACTED = 64;
export const PARTICLE_DIED = 128;

/** From this bit up: its lift, as three signed numbers of five bits, in steps of a unit; and a byte for its probe. */
export const PARTICLE_LIFT_SHIFT = 9;
export const PARTICLE_LIFT_STEPS = 8;

/** Particles that one invocation counts. */
export const PARTICLE_TALLY_LENGTH = 256;

/** The most attractors and vortices that act on one emitter, and the vectors that describe them. */
export const FORCE_FIELD_LIMIT = 16;
export const FORCE_FIELD_VECTORS = 2 * FORCE_FIELD_LIMIT;
