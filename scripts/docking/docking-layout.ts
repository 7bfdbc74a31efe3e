// What the map's shaders and their TypeScript share. Shaders read these through #constants, so this file imports nothing.

// What a face of a solid is: real surface, the guess that closes a hole, part of a scan that encloses nothing, or a
// scrap of one.
export const FACE_WALL = 0;
export const FACE_CAP = 1;
export const FACE_SHEET = 2;
export const FACE_LITTER = 3;

/** Added to the kind of a face that is buried, cut or all but touched, so that it cannot tell the side by itself. */
export const FACE_CONTESTED = 4;

// A reading is what is measured at one sample of the seat, as four floats:
//   0   the gap along the insertion
//   1   the gap in the chosen metric
//   2   1 if they cannot be known, READING_UNDECIDED if they need float64, else 0
//   3   1 if the sample is outside with the target behind it, else 0
export const READING_FLOATS = 4;
export const READING_UNDECIDED = 2;

/** The gap where there is no target. */
export const GAP_NONE = 1e30;

/** How many times its error across the line a crossing may be out along it, on a face that is not grazed. */
export const DEPTH_IN_WIDTHS = 16;

// An entry of a bin is a triangle: the x of its corners, and the texel of the bin's next entry; their y, and the least z
// of that entry; their z, and its kind. The table starts with the first entry of each bin.
export const BIN_ENTRY_TEXELS = 3;

// The lists for closest points start with a word for each cluster of samples: where its triangles are listed and, in the
// low bits, how many they are. A cluster whose word is 0 searches the tree.
export const LIST_COUNT_BITS = 6;

// A node of the tree for closest points is one texel: for each axis, both ends of its box in TREE_STEPS of the root's;
// then the node after its subtree, or TREE_LEAF with its first triangle and, in the low bits, how many it has.
export const TREE_STEPS = 65535;
export const TREE_LEAF = 2 ** 31;
export const TREE_COUNT_BITS = 3;
