import { FloatPacking, SEMANTIC_COLOR, SEMANTIC_TEXCOORD0, SEMANTIC_TEXCOORD1 } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

import { readTriangles } from '../../geometry/mesh-triangles.js';
import { inChunks, runInSlices } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { readAttribute } from '../../geometry/vertex-reader.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import type { GridEntry } from '../../grid/grid-entry.js';

const TRIANGLE_WORDS = 12;

/** The UVs and colour of each corner of a grid's triangles, in the grid's order. */
function* readCorners({ mesh, grid }: GridEntry): SlicedWork<Uint32Array> {
    const { vertexBuffer } = mesh;
    const sources = grid?.sources ?? [];
    const words = new Uint32Array(TRIANGLE_WORDS * sources.length);
    if (!vertexBuffer) {
        // It was destroyed while it waited.
        return words;
    }
    const { indices } = yield* readTriangles(mesh, null);
    const uvs = new Uint32Array((yield* readAttribute(vertexBuffer, SEMANTIC_TEXCOORD0, 2)).buffer);
    const secondUvs = yield* readAttribute(vertexBuffer, SEMANTIC_TEXCOORD1, 2);
    const colors = yield* readAttribute(vertexBuffer, SEMANTIC_COLOR, 3);
    const halves = new Uint16Array(words.buffer);
    const bytes = new Uint8ClampedArray(words.buffer);
    yield* inChunks(3 * sources.length, (from, to) => {
        for (let corner = from; corner < to; corner++) {
            const vertex = indices[3 * sources[Math.floor(corner / 3)] + (corner % 3)];
            for (let i = 0; i < 2; i++) {
                words[4 * corner + i] = uvs[2 * vertex + i];
                halves[8 * corner + 4 + i] = FloatPacking.float2Half(secondUvs[2 * vertex + i]);
            }
            for (let i = 0; i < 3; i++) {
                bytes[16 * corner + 12 + i] = 255 * colors[3 * vertex + i];
            }
        }
    });
    return words;
}

/** The corners of those meshes whose colour varies across them. They are read in the background. */
export class CornerTable {
    readonly table: GpuTable;
    loading: Promise<void> | null = null;

    private readonly read = new WeakMap<GridEntry, Uint32Array>();
    private readonly firstTriangles = new Map<GridEntry, number>();
    private busy = false;

    constructor(device: GraphicsDevice) {
        this.table = new GpuTable(device, 'surfaceCorners', 4);
    }

    /** Says whether it holds them all yet. */
    hold(entries: GridEntry[]): boolean {
        if (entries.every((entry) => this.firstTriangles.has(entry))) {
            return true;
        }
        const reading = runInSlices(this.readAll(entries));
        if (this.busy) {
            this.loading = reading.finally(() => (this.loading = null));
            return false;
        }
        const held = [...new Set(entries)].map((entry) => [entry, this.read.get(entry) as Uint32Array] as const);
        this.table.allocate(held.reduce((sum, [, words]) => sum + words.length / 4, 0));
        this.firstTriangles.clear();
        let first = 0;
        for (const [entry, words] of held) {
            this.firstTriangles.set(entry, first);
            this.table.write(3 * first, words);
            first += words.length / TRIANGLE_WORDS;
        }
        return true;
    }

    firstTriangleOf(entry: GridEntry): number {
        return this.firstTriangles.get(entry) ?? -1;
    }

    destroy(): void {
        this.table.destroy();
    }

    private *readAll(entries: GridEntry[]): SlicedWork {
        this.busy = true;
        for (const entry of entries) {
            this.read.set(entry, this.read.get(entry) ?? (yield* readCorners(entry)));
        }
        this.busy = false;
    }
}
