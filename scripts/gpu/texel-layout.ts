// Arrays that live in textures run row by row, at a width that every supported device allows.
export const TEXEL_ROW_BITS = 12;
export const TEXEL_ROW_LENGTH = 2 ** TEXEL_ROW_BITS;

/** On WebGL2, what a sieve leaves is packed together within square tiles of this side. */
export const TILE_SIDE = 16;
