// What drawing's TypeScript and WGSL share. Shaders read these values through #constants, so this file imports nothing.

/** Samples of a graph over a particle's life. */
export const GRAPH_SAMPLES = 41;

/** The last share of a life, in which a particle without an alpha graph fades out. */
export const GRAPH_FADE = 0.2;

/** The quality is rounded up to a whole number of these. */
export const QUALITY_STEPS = 256;

/** A trail of the most segments has a head, and a spare point for its tail to slide towards. */
export const TRAIL_MOST_POINTS = 32;

/** Kinds of trait, for shaders/particles/traits.wgsl. A particle's life is 0. */
export const TRAIT_SIZE = 1;
export const TRAIT_COLOR = 2;
export const TRAIT_ANGLE = 3;
export const TRAIT_SPIN = 4;
export const TRAIT_ANIMATION = 5;
export const TRAIT_AXIS_HEIGHT = 6;
export const TRAIT_AXIS_BEARING = 7;
