// What the map's shaders and their TypeScript share. Shaders read these through #constants, so this file imports nothing.

// What a face of a solid is: real surface, the guess that closes a hole, or part of a scan that encloses nothing.
export const FACE_WALL = 0;
export const FACE_CAP = 1;
export const FACE_SHEET = 2;

// A reading is what is measured at one sample of the seat, as four floats:
//   0   the gap along the insertion
//   1   the gap in the chosen metric
//   2   1 if they cannot be known, else 0
//   3   1 if the sample is outside with the target behind it, else 0
export const READING_FLOATS = 4;

/** The gap where there is no target. */
export const GAP_NONE = 1e30;

// A node of the tree for closest points is one texel: for each axis, both ends of its box in TREE_STEPS of the root's;
// then the node after its subtree, or TREE_LEAF with its first triangle and, in the low bits, how many it has.
export const TREE_STEPS = 65535;
export const TREE_LEAF = 2 ** 31;
export const TREE_COUNT_BITS = 3;
