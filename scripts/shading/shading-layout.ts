// How lights and light volumes lie in GPU memory. Shaders read these values through #constants.

// A light, in texels:
//   0   its position; its range, or 0 for a directional light
//   1   its linear colour times its intensity; 1 if it falls off by the inverse square
//   2   the way that it points; its LIGHT_MASK bits
//   3   the cosines of its inner and outer cone angles, which for an omni light let everything through
export const LIGHT_TEXELS = 4;

// A light reaches a surface if they share one of the engine's mask bits, and one of the bits that stand for layers.
export const LIGHT_MASK_KINDS = 0x7;
export const LIGHT_MASK_LAYERS = 0xfff8;

// A volume, in vectors of `volumeRecords`. Lattice space has cells of side 1, and the first node at the origin.
//   0 to 2   a row of the world-to-lattice matrix
//   3        its dimensions; its first texel
//   4        the texels in each of its planes; what scales its light; the share of direct light that it keeps; 1 if
//            it has the fast read-out
//   5        the low corner of its fog; the fog's anisotropy
//   6        the high corner of its fog; the most steps of a march, or 0 without fog
export const VOLUME_VECTORS = 7;
export const MAX_VOLUMES = 8;
export const VOLUME_RECORDS_LENGTH = VOLUME_VECTORS * MAX_VOLUMES;

// A node has a texel in each plane. Irradiance is an ambient cube, a byte for the root of each channel of each face:
//   0   red, green and blue, each for +x, -x, +y and -y; RGB for +z and the high byte of the scale
//   1   RGB for -z and the low byte of the scale; three walls near the node
//   2   only with fog: see shaders/shading/volume-fog.wgsl
export const VOLUME_PLANES = 3;

/** In the word of a node's first wall: the node lies in a solid. */
export const VOLUME_BURIED = 2 ** 31;
