// How grids lie in GPU memory. Shaders read these values through #constants, so this file imports nothing.

// A cell is one word. Its low bits give its kind, and the rest its payload:
//   GRID_CELL_EMPTY   the distance to the nearest occupied cell of its lattice, in cells
//   GRID_CELL_LIST    the index of its first group of references
//   2 or more         it is split that many times along each axis; the index of its first child
export const GRID_KIND_BITS = 7;
export const GRID_KIND_MASK = 2 ** GRID_KIND_BITS - 1;
export const GRID_CELL_EMPTY = 0;
export const GRID_CELL_LIST = 1;

// References come in groups of four, as two texels: four boxes, then the four triangles' indices. A box holds the part
// of its triangle that is in the cell, as three low and three high coordinates in GRID_BOX_STEPS of the cell. One read
// thus spares a segment most of the twelve that the triangles themselves would take.
export const GRID_GROUP_TEXELS = 2;
export const GRID_BOX_BITS = 5;
export const GRID_BOX_STEPS = 2 ** GRID_BOX_BITS - 1;

/** Fills up the last group of a list. It is inside out, so nothing enters it. */
export const GRID_EMPTY_BOX = 2 ** (3 * GRID_BOX_BITS) - 1;

/** Added to the fourth box of each group but a list's last, so that even a table of zeros ends every list. */
export const GRID_MORE_GROUPS = 2 ** 31;

/** A triangle is its three corners, each followed by one component of its unit normal. */
export const GRID_TRIANGLE_TEXELS = 3;

/** The three dimensions of a top lattice share one word. */
export const GRID_DIMENSION_BITS = 10;
export const GRID_MAX_DIMENSION = 2 ** GRID_DIMENSION_BITS - 1;

/**
 * How far a walk steps past a cell's face, as a share of the grid's size: eight roundings, where finding the face and
 * the point on it makes five. Triangles are binned with twice this margin.
 */
export const GRID_OVERSTEP = 2 ** -21;

/** In cells, on top of that. It costs few references, and lets a particle feel a surface just beyond its own cell. */
export const GRID_BINNING_MARGIN = 1 / 128;

// While a deforming grid is binned in compute, it has these counters: a bit for each level of coarseness at which its
// references would overflow; the groups handed out; each level's references beyond their allowance; and two for each cell.
export const DEFORM_FULL_LEVELS = 0;
export const DEFORM_GROUPS = 1;
export const DEFORM_DEMANDS = 2;
export const DEFORM_CELL_COUNTERS = 16;

/** The references that a triangle may have without asking, so that few threads meet at the shared counters. */
export const DEFORM_ALLOWANCE = 4;

// A body, in texels:
//   0 to 2   a row of the world-to-grid matrix, and one coordinate of the anchor
//   3        what rounding the anchor to float32 lost; the distance from the anchor to the furthest corner
//   4        the grid's low corner; its dimensions
//   5        its first triangle, cell and texel of references; zero
//   6        whether it moves in this frame; how many texels on a deforming triangle's earlier corners are, or zero;
//            the index of its part
// and for one that moves:
//   7 to 10  as 0 to 3, at the start of the frame
//   11 to 13 a row of the matrix that gives a point's travel from its offset, and one coordinate of the anchor's travel
//   14       its turn, as an axis times an angle; how far paths bend as it sees them, in radians
export const BODY_TEXELS = 15;
export const BODY_LATTICE_TEXEL = 4;
export const BODY_OFFSETS_TEXEL = 5;
export const BODY_STATE_TEXEL = 6;
export const BODY_START_TEXEL = 7;
export const BODY_TRAVEL_TEXEL = 11;
export const BODY_TURN_TEXEL = 14;

// A node of the tree of bodies, in texels:
//   0   the low corner of its box; the node after its subtree
//   1   the high corner; its body, or BODY_NONE
export const BODY_NODE_TEXELS = 2;
export const BODY_NONE = 2 ** 32 - 1;

// A mask has a word for each body: these two bits, and above them whatever its owner notes.
export const BODY_MARKED = 1;
export const BODY_HIDDEN = 2;
export const BODY_MASK_BITS = 2;

// Which bodies a query skips: a bit for each value that those two bits can have, so they can be combined.
export const BODY_SKIP_NONE = 0;
export const BODY_SKIP_UNMARKED = 0b0101;
export const BODY_SKIP_MARKED = 0b1010;
export const BODY_SKIP_HIDDEN = 0b1100;

// A cell of the clearance field is four bytes that give an empty cube: the clearance of the cell at its centre, then
// the offset to that cell along each axis, plus the greatest offset that there can be.
export const CLEARANCE_SHIFT = 6;

/** The lattice of cells near a moving body has this many a side, so that a row is the bits of one word. */
export const STIRRED_SIDE = 32;
