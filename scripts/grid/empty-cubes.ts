import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { CLEARANCE_SHIFT } from './grid-layout.js';

const UNSHIFTED = packCube(0, 0, 0, 0);

function packCube(clearance: number, x: number, y: number, z: number): number {
    return clearance | ((CLEARANCE_SHIFT + x) << 8) | ((CLEARANCE_SHIFT + y) << 16) | ((CLEARANCE_SHIFT + z) << 24);
}

/** Which way clearance grows along one axis: -1, 0 or 1. */
function slope(clearance: Uint8Array, cell: number, stride: number, coordinate: number, dimension: number): number {
    const before = clearance[coordinate > 0 ? cell - stride : cell];
    const after = clearance[coordinate < dimension - 1 ? cell + stride : cell];
    return Math.sign(after - before);
}

/** How many cells lie ahead in a direction, up to CLEARANCE_SHIFT. */
function room(direction: number, coordinate: number, dimension: number): number {
    return direction === 0
        ? CLEARANCE_SHIFT
        : Math.min(direction > 0 ? dimension - 1 - coordinate : coordinate, CLEARANCE_SHIFT);
}

/**
 * An empty cube for each cell, as grid-layout.ts packs it. The cube centred on a cell beside a floor is that cell
 * alone, which nothing that moves stays in. So the centre is shifted away from the surface for as long as the cube
 * grows with it, which gives a large one that stands on the floor.
 */
export function* findEmptyCubes(
    clearance: Uint8Array,
    [width, height, depth]: readonly number[]
): SlicedWork<Uint32Array> {
    const cubes = new Uint32Array(clearance.length);
    const fillRow = (y: number, z: number): void => {
        for (let x = 0, cell = width * (y + height * z); x < width; x++, cell++) {
            const own = clearance[cell];
            if (own === 0 || own > CLEARANCE_SHIFT) {
                cubes[cell] = UNSHIFTED | own;
                continue;
            }
            const dx = slope(clearance, cell, 1, x, width);
            const dy = slope(clearance, cell, width, y, height);
            const dz = slope(clearance, cell, width * height, z, depth);
            const stride = dx + width * (dy + height * dz);
            const furthest = Math.min(room(dx, x, width), room(dy, y, height), room(dz, z, depth));
            let shift = 0;
            while (shift < furthest && clearance[cell + (shift + 1) * stride] > own + shift) {
                shift++;
            }
            cubes[cell] = packCube(own + shift, shift * dx, shift * dy, shift * dz);
        }
    };
    const fillRows = (from: number, to: number): void => {
        for (let row = from; row < to; row++) {
            fillRow(row % height, Math.floor(row / height));
        }
    };
    yield* inChunks(height * depth, fillRows, 128);
    return cubes;
}
