// Arrays that live in textures run row by row, at a width that every supported device allows.
export const TEXEL_ROW_BITS = 12;
export const TEXEL_ROW_LENGTH = 2 ** TEXEL_ROW_BITS;
