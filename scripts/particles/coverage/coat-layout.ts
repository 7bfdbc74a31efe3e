// What coverage's TypeScript and WGSL share. Shaders read these values through #constants, so this file imports nothing.

/** The width of the spot that a hit leaves, in cells. */
export const COAT_SPOT_CELLS = 4;

/** A place counts as covered from this opacity up. */
export const COAT_COVERED = 0.5;

export const DEPOSIT_PART_TEXELS = 8;

/** Samples of a surface that one invocation surveys, and the texels that describe them. */
export const SURVEY_RUN_LENGTH = 32;
export const SURVEY_RUN_TEXELS = 2 + 2 * SURVEY_RUN_LENGTH;
