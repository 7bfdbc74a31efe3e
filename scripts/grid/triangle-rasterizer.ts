import { GRID_BOX_BITS, GRID_BOX_STEPS } from './grid-layout.js';
import { cellCount } from './lattice-size.js';
import { TriangleOverlap } from './triangle-overlap.js';

function clampedCell(coordinate: number, dimension: number): number {
    return coordinate < 1 ? 0 : coordinate >= dimension ? dimension - 1 : coordinate | 0;
}

function clampedStep(step: number): number {
    return step < 0 ? 0 : step > GRID_BOX_STEPS ? GRID_BOX_STEPS : step;
}

/** The x fields of a box, for the part of a range of steps that is in one cell. */
export function boxFields(low: number, high: number, cell: number): number {
    const first = GRID_BOX_STEPS * cell;
    return clampedStep(low - first) | (clampedStep(high - first) << (3 * GRID_BOX_BITS));
}

// Math.min and Math.max are several times slower, for the sake of NaN and negative zero.
export function least(a: number, b: number, c: number): number {
    const first = a < b ? a : b;
    return first < c ? first : c;
}

export function greatest(a: number, b: number, c: number): number {
    const first = a > b ? a : b;
    return first > c ? first : c;
}

/** Finds the cells of a lattice that a triangle may touch, and its box within each. */
export class TriangleRasterizer {
    /** The triangle, in cells: x, y and z of each corner. */
    readonly corners = new Float64Array(9);

    /** How far outside a cell a triangle still counts as touching it, in cells, along each axis. */
    readonly margin = new Float64Array(3);

    /** The result: a cell's index and a box, as many times as `rasterize` returned. */
    found = new Int32Array(0);

    private readonly overlap = new TriangleOverlap(this.corners, this.margin);
    private width = 1;
    private height = 1;
    private depth = 1;

    setDimensions(dimensions: readonly number[]): void {
        [this.width, this.height, this.depth] = dimensions;
        if (this.found.length < 2 * cellCount(dimensions)) {
            this.found = new Int32Array(2 * cellCount(dimensions));
        }
    }

    /** A triangle that touches a lattice nowhere may still be given some of its outer cells. */
    rasterize(): number {
        const { corners: p, margin, found, overlap, width, height, depth } = this;
        const lowX = least(p[0], p[3], p[6]);
        const lowY = least(p[1], p[4], p[7]);
        const lowZ = least(p[2], p[5], p[8]);
        const highX = greatest(p[0], p[3], p[6]);
        const highY = greatest(p[1], p[4], p[7]);
        const highZ = greatest(p[2], p[5], p[8]);
        const x0 = clampedCell(lowX - margin[0], width);
        const y0 = clampedCell(lowY - margin[1], height);
        const z0 = clampedCell(lowZ - margin[2], depth);
        const x1 = clampedCell(highX + margin[0], width);
        const y1 = clampedCell(highY + margin[1], height);
        const z1 = clampedCell(highZ + margin[2], depth);

        // Truncation rounds a positive step down, and a negative one is clamped to zero in any case.
        const fromX = (lowX * GRID_BOX_STEPS) | 0;
        const fromY = (lowY * GRID_BOX_STEPS) | 0;
        const fromZ = (lowZ * GRID_BOX_STEPS) | 0;
        const toX = (highX * GRID_BOX_STEPS + 1) | 0;
        const toY = (highY * GRID_BOX_STEPS + 1) | 0;
        const toZ = (highZ * GRID_BOX_STEPS + 1) | 0;

        // Most triangles span two cells at most. The exact test would spare them little that their boxes do not.
        const large = x1 - x0 > 1 || y1 - y0 > 1 || z1 - z0 > 1;
        if (large) {
            overlap.prepare();
        }
        let length = 0;
        for (let z = z0; z <= z1; z++) {
            const layerBox = boxFields(fromZ, toZ, z) << (2 * GRID_BOX_BITS);
            for (let y = y0; y <= y1; y++) {
                if (large && !overlap.mayTouchRow(y, z)) {
                    continue;
                }
                const rowBox = layerBox | (boxFields(fromY, toY, y) << GRID_BOX_BITS);
                for (let x = x0; x <= x1; x++) {
                    if (!large || overlap.touchesCellOfRow(x, y, z)) {
                        found[length++] = x + width * (y + height * z);
                        found[length++] = rowBox | boxFields(fromX, toX, x);
                    }
                }
            }
        }
        return length >> 1;
    }
}
