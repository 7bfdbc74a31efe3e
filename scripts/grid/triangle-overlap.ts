/**
 * Tests one triangle against many unit cells of its bounding box, by the separating axis theorem: a cell must reach the
 * triangle's plane, and each of its three shadows.
 */
export class TriangleOverlap {
    /** The normal, the plane's offset, and how far a cell reaches along the normal. */
    private readonly plane = new Float64Array(5);

    /** For each shadow and edge, (a, b, c) such that a u + b v + c >= 0 if the cell at (u, v) reaches inside it. */
    private readonly edges = new Float64Array(27);

    constructor(
        private readonly corners: Float64Array,
        private readonly margin: Float64Array
    ) {}

    /** Call when the corners have changed. */
    prepare(): void {
        const { corners: p, margin, plane } = this;
        plane[0] = (p[4] - p[1]) * (p[8] - p[2]) - (p[5] - p[2]) * (p[7] - p[1]);
        plane[1] = (p[5] - p[2]) * (p[6] - p[0]) - (p[3] - p[0]) * (p[8] - p[2]);
        plane[2] = (p[3] - p[0]) * (p[7] - p[1]) - (p[4] - p[1]) * (p[6] - p[0]);
        plane[3] = plane[4] = 0;
        for (let axis = 0; axis < 3; axis++) {
            plane[3] += plane[axis] * (0.5 - p[axis]);
            plane[4] += Math.abs(plane[axis]) * (0.5 + margin[axis]);
        }
        this.castShadow(0, 1, 2);
        this.castShadow(1, 2, 0);
        this.castShadow(2, 0, 1);
    }

    mayTouchRow(y: number, z: number): boolean {
        return this.inShadow(0, y, z);
    }

    /** Exact, for a row that `mayTouchRow`. */
    touchesCellOfRow(x: number, y: number, z: number): boolean {
        const { plane } = this;
        const height = plane[0] * x + plane[1] * y + plane[2] * z + plane[3];
        return Math.abs(height) <= plane[4] && this.inShadow(9, z, x) && this.inShadow(18, x, y);
    }

    private castShadow(axis: number, u: number, v: number): void {
        const { corners: p, margin, edges } = this;
        const sign = this.plane[axis] >= 0 ? 1 : -1;
        for (let from = 0, at = 9 * axis; from < 9; from += 3, at += 3) {
            const to = from === 6 ? 0 : from + 3;
            const a = sign * (p[from + v] - p[to + v]);
            const b = sign * (p[to + u] - p[from + u]);
            const reach = Math.abs(a) * (0.5 + margin[u]) + Math.abs(b) * (0.5 + margin[v]);
            edges[at] = a;
            edges[at + 1] = b;
            edges[at + 2] = a * (0.5 - p[from + u]) + b * (0.5 - p[from + v]) + reach;
        }
    }

    private inShadow(at: number, u: number, v: number): boolean {
        const { edges } = this;
        return (
            edges[at] * u + edges[at + 1] * v + edges[at + 2] >= 0 &&
            edges[at + 3] * u + edges[at + 4] * v + edges[at + 5] >= 0 &&
            edges[at + 6] * u + edges[at + 7] * v + edges[at + 8] >= 0
        );
    }
}
