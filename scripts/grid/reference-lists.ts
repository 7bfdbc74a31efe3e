import { GRID_EMPTY_BOX, GRID_GROUP_TEXELS, GRID_KIND_BITS, GRID_MORE_GROUPS } from './grid-layout.js';

// Writes cells and their lists as grid-layout.ts lays them out. A place counts references from the first of all.

export const GROUP_WORDS = 4 * GRID_GROUP_TEXELS;

export function packCell(kind: number, payload: number): number {
    return (payload << GRID_KIND_BITS) | kind;
}

export function groupsFor(length: number): number {
    return (length + 3) >> 2;
}

/** Readies some groups for one list: the last may not be filled, and the others say that more follow. */
export function openList(references: Uint32Array, firstGroup: number, endGroup: number): void {
    for (let group = firstGroup; group < endGroup; group++) {
        const at = GROUP_WORDS * group;
        references[at] = references[at + 1] = references[at + 2] = GRID_EMPTY_BOX;
        references[at + 3] = group + 1 < endGroup ? GRID_MORE_GROUPS : GRID_EMPTY_BOX;
    }
}

export function writeReference(references: Uint32Array, place: number, box: number, triangle: number): void {
    const at = GROUP_WORDS * (place >> 2) + (place & 3);
    references[at] = (references[at] & GRID_MORE_GROUPS) | box;
    references[at + 4] = triangle;
}
