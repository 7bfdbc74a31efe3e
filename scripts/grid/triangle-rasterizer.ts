import { cellCount } from './lattice-size.js';

function clampedCell(coordinate: number, dimension: number): number {
    return coordinate < 1 ? 0 : coordinate >= dimension ? dimension - 1 : coordinate | 0;
}

/**
 * Finds the cells of a lattice that a triangle touches, by the separating axis theorem: the box's axes give a range of
 * cells, and the triangle's plane and its three shadows pick from that range.
 */
export class TriangleRasterizer {
    /** The triangle, in cells: x, y and z of each corner. */
    readonly corners = new Float64Array(9);

    /** How far outside a cell a triangle still counts as touching it, in cells, along each axis. */
    readonly margin = new Float64Array(3);

    /** The result: as many cell indices as `rasterize` returned. */
    cells = new Uint32Array(0);

    private width = 1;
    private height = 1;
    private depth = 1;

    /** For each axis and edge, (a, b, c) such that a u + b v + c >= 0 where the cell at (u, v) reaches inside the edge. */
    private readonly edges = new Float64Array(27);

    setDimensions(dimensions: readonly number[]): void {
        [this.width, this.height, this.depth] = dimensions;
        if (this.cells.length < cellCount(dimensions)) {
            this.cells = new Uint32Array(cellCount(dimensions));
        }
    }

    /** A triangle that touches a lattice nowhere may still be given some of its outer cells. */
    rasterize(): number {
        const { corners: p, margin, cells, width, height, depth, edges } = this;
        const x0 = clampedCell(Math.min(p[0], p[3], p[6]) - margin[0], width);
        const x1 = clampedCell(Math.max(p[0], p[3], p[6]) + margin[0], width);
        const y0 = clampedCell(Math.min(p[1], p[4], p[7]) - margin[1], height);
        const y1 = clampedCell(Math.max(p[1], p[4], p[7]) + margin[1], height);
        const z0 = clampedCell(Math.min(p[2], p[5], p[8]) - margin[2], depth);
        const z1 = clampedCell(Math.max(p[2], p[5], p[8]) + margin[2], depth);

        // A triangle touches every cell of a range that is a single row, and most triangles are that small.
        const span = x1 - x0 + (y1 - y0) + (z1 - z0);
        if (span === x1 - x0 || span === y1 - y0 || span === z1 - z0) {
            const stride = x1 > x0 ? 1 : y1 > y0 ? width : width * height;
            for (let i = 0; i <= span; i++) {
                cells[i] = x0 + width * (y0 + height * z0) + i * stride;
            }
            return span + 1;
        }

        const nx = (p[4] - p[1]) * (p[8] - p[2]) - (p[5] - p[2]) * (p[7] - p[1]);
        const ny = (p[5] - p[2]) * (p[6] - p[0]) - (p[3] - p[0]) * (p[8] - p[2]);
        const nz = (p[3] - p[0]) * (p[7] - p[1]) - (p[4] - p[1]) * (p[6] - p[0]);
        const planeOffset = nx * (0.5 - p[0]) + ny * (0.5 - p[1]) + nz * (0.5 - p[2]);
        const planeReach =
            Math.abs(nx) * (0.5 + margin[0]) + Math.abs(ny) * (0.5 + margin[1]) + Math.abs(nz) * (0.5 + margin[2]);
        this.castShadow(0, 1, 2, nx >= 0);
        this.castShadow(9, 2, 0, ny >= 0);
        this.castShadow(18, 0, 1, nz >= 0);

        let count = 0;
        for (let z = z0; z <= z1; z++) {
            for (let y = y0; y <= y1; y++) {
                if (!inShadow(edges, 0, y, z)) {
                    continue;
                }
                const rowOffset = planeOffset + ny * y + nz * z;
                for (let x = x0; x <= x1; x++) {
                    if (
                        Math.abs(rowOffset + nx * x) <= planeReach &&
                        inShadow(edges, 9, z, x) &&
                        inShadow(edges, 18, x, y)
                    ) {
                        cells[count++] = x + width * (y + height * z);
                    }
                }
            }
        }
        return count;
    }

    private castShadow(first: number, u: number, v: number, anticlockwise: boolean): void {
        const { corners: p, margin, edges } = this;
        const sign = anticlockwise ? 1 : -1;
        for (let from = 0; from < 9; from += 3) {
            const to = from === 6 ? 0 : from + 3;
            const a = sign * (p[from + v] - p[to + v]);
            const b = sign * (p[to + u] - p[from + u]);
            const reach = Math.abs(a) * (0.5 + margin[u]) + Math.abs(b) * (0.5 + margin[v]);
            edges[first + from] = a;
            edges[first + from + 1] = b;
            edges[first + from + 2] = a * (0.5 - p[from + u]) + b * (0.5 - p[from + v]) + reach;
        }
    }
}

function inShadow(edges: Float64Array, i: number, u: number, v: number): boolean {
    return (
        edges[i] * u + edges[i + 1] * v + edges[i + 2] >= 0 &&
        edges[i + 3] * u + edges[i + 4] * v + edges[i + 5] >= 0 &&
        edges[i + 6] * u + edges[i + 7] * v + edges[i + 8] >= 0
    );
}
