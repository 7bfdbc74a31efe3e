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

// A body, in texels:
//   0 to 2   a row of the world-to-grid matrix, and one coordinate of the anchor
//   3        what rounding the anchor to float32 lost; the distance from the anchor to the furthest corner
//   4        the grid's low corner; its dimensions
//   5        its first triangle, cell and texel of references; zero
export const BODY_TEXELS = 6;

// A node of the tree of bodies, in texels:
//   0   the low corner of its box; the node after its subtree
//   1   the high corner; its body, or BODY_NONE
export const BODY_NODE_TEXELS = 2;
export const BODY_NONE = 2 ** 32 - 1;

// Which bodies a query skips. The first two are also the values in a mask.
export const BODY_SKIP_UNMARKED = 0;
export const BODY_SKIP_MARKED = 1;
export const BODY_SKIP_NONE = 2;

// A cell of the clearance field is four bytes that give an empty cube: the clearance of the cell at its centre, then
// the offset to that cell along each axis, plus the greatest offset that there can be.
export const CLEARANCE_SHIFT = 6;
