// How a light lattice and its surfaces lie in GPU memory. Shaders read these values through #constants.

// Links are numbered as the nodes of a 3 x 3 x 3 block, x first, so link j is opposite to 26 - j and 13 is at rest.
// Link j brings light that travels along its velocity, from the node one velocity back.
export const LATTICE_LINKS = 27;
export const LATTICE_REST = 13;

/** Convergence is judged on the summed light of cubes of this many nodes a side. */
export const LATTICE_BLOCK_SIDE = 4;

/** The coarse lattice has a node on every so many fine ones. */
export const COARSE_STRIDE = 4;

// A body's surface, in texels of floats:
//   0        its albedo; its LIGHT_MASK bits, plus SURFACE_*_VISIBLE
//   1        its emission; its mesh's first triangle of corners, or -1
//   2 and 3  the albedo's map: a row of the UV transform and the thumbnail, or -1; the other row and SURFACE_MAP_*
//   4 and 5  the emission's map
// A corner is one texel: its first UV as floats, its second as halves, and its colour as bytes.
export const SURFACE_TEXELS = 6;
export const SURFACE_FRONT_VISIBLE = 2 ** 16;
export const SURFACE_BACK_VISIBLE = 2 ** 17;

export const SURFACE_MAP_SECOND_UV = 1;
export const SURFACE_MAP_CLAMPED = 2;
export const SURFACE_MAP_VERTEX_COLOR = 4;
export const SURFACE_MAP_VERTEX_GAMMA = 8;

/** A thumbnail of a texture fills one row of a table. */
export const THUMBNAIL_SIDE = 64;

// The values of `thumbnailEncoding`, in the order of THUMBNAIL_ENCODINGS.
export const THUMBNAIL_SRGB = 1;
export const THUMBNAIL_RGBM = 2;
export const THUMBNAIL_RGBP = 3;
export const THUMBNAIL_RGBE = 4;
export const THUMBNAIL_ENCODINGS = ['linear', 'srgb', 'rgbm', 'rgbp', 'rgbe'];
