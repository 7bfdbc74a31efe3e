import type { Finish } from '../../common/model-builder.js';

// Deep colours, against which white foam shows.
export const WALL: Finish = { color: '#47737a' };
export const TRIM: Finish = { color: '#d9d2c3', gloss: 0.45 };
export const SKY: Finish = { color: '#000000', glow: '#cfe4f7' };
export const OAK: Finish = { color: '#b9854f', gloss: 0.5 };
export const WALNUT: Finish = { color: '#5d3c28', gloss: 0.55 };
export const IRON: Finish = { color: '#26272b', gloss: 0.6 };
export const BRASS: Finish = { color: '#c59a45', gloss: 0.8 };
export const RUST: Finish = { color: '#b4532f' };
export const MUSTARD: Finish = { color: '#d6a137' };
export const NAVY: Finish = { color: '#2b3f5e' };
export const LINEN: Finish = { color: '#c9bba2' };
export const WINE: Finish = { color: '#7d2f35' };
export const SAGE: Finish = { color: '#6f8f6a' };
export const GLAZE: Finish = { color: '#2f6fa3', gloss: 0.85 };
export const CLAY: Finish = { color: '#c07a55', gloss: 0.3 };
export const LEAF: Finish = { color: '#3f7d3c', gloss: 0.55, twoSided: true };
export const CURTAIN: Finish = { color: '#c4a878', twoSided: true };
export const LAMPSHADE: Finish = { color: '#806a48', glow: '#ffd596', twoSided: true };

export const FLOORBOARDS: Finish[] = ['#86593a', '#7b5033', '#906241', '#805537'].map((color) => ({
    color,
    gloss: 0.55
}));
export const BOOK_COVERS = [WINE, NAVY, MUSTARD, SAGE, LINEN, RUST, IRON];
export const DOORWAY: Finish = { color: '#15181b' };
export const BLADE: Finish = { color: '#c59a45', gloss: 0.7, twoSided: true };
export const OVERALL: Finish = { color: '#d2601f' };
export const HELMET: Finish = { color: '#e6c229', gloss: 0.7 };
