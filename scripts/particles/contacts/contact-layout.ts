// How what particles meet lies in GPU memory. Shaders read these values through #constants, so this file imports nothing.

/** A surface's response is two vectors: bounce, friction, roughness and life lost; then the phase that a hit leads to. */
export const SURFACE_LIMIT = 15;
export const SURFACE_VECTORS = 2 * (SURFACE_LIMIT + 1);

/** A trigger is three rows of its world-to-local matrix, each with one coordinate of its centre; then the same a step ago. */
export const TRIGGER_LIMIT = 16;
export const TRIGGER_VECTORS = 6 * TRIGGER_LIMIT;

/** A particle's tally of one step has six entries, each a part's index above its count of impacts, in this many bits. */
export const TALLY_ENTRY_BITS = 18;

/** Particles in a run, whose marks are the bits of one texel, and runs in a group. */
export const CONTACT_RUN = 128;

/** A run's filter has a bit for each part and trigger, by its index modulo this. */
export const CONTACT_FILTER_BITS = 96;

/** The part of a logged death that had no impact. */
export const CONTACT_NO_PART = 2 ** 24;
