import type { GraphicsDevice, StorageBuffer } from 'playcanvas';

import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';
import type { BindingTarget } from '../gpu/bindings.js';
import { GpuTable } from '../gpu/gpu-table.js';

import { TRIANGLE_FLOATS, gridWords } from './mesh-grid.js';
import type { MeshGrid } from './mesh-grid.js';

const WORDS_PER_UPLOAD = 2 ** 18;

/** Room to spare after repacking, so that a scene that keeps loading meshes seldom repacks. */
const GROWTH = 1.5;

function wordsOf({ triangles, cells, references }: MeshGrid): Uint32Array[] {
    return [new Uint32Array(triangles.buffer, triangles.byteOffset, triangles.length), cells, references];
}

/** Every grid of a scene in three tables, so that one shader can reach them all. */
export class GridAtlas {
    private readonly tables: GpuTable[];
    private readonly offsets = new Map<MeshGrid, number[]>();
    private ends = [0, 0, 0];
    private triangleWords = 0;

    constructor(device: GraphicsDevice) {
        this.tables = [
            new GpuTable(device, 'gridTriangles', 4),
            new GpuTable(device, 'gridCells', 1),
            new GpuTable(device, 'gridReferences', 4)
        ];
    }

    /** Where a grid's triangles, cells and references start. They can change whenever a grid is added. */
    offsetsOf(grid: MeshGrid): readonly number[] {
        return this.offsets.get(grid) as number[];
    }

    /** How many more triangles the device could hold, were one grid taken out. */
    roomBeside(replaced: MeshGrid | null): number {
        const freed = replaced && this.offsets.has(replaced) ? gridWords(replaced)[0] : 0;
        return (4 * this.tables[0].maxCapacity - this.triangleWords + freed) / TRIANGLE_FLOATS;
    }

    /** Returns false if the device cannot hold the grid as well as the others. */
    *add(grid: MeshGrid): SlicedWork<boolean> {
        const lengths = this.lengthsOf([grid]);
        if (this.tables.every((table, i) => this.ends[i] + lengths[i] <= table.capacity)) {
            yield* this.append(grid);
            return true;
        }

        const others = [...this.offsets.keys()];
        const needed = this.lengthsOf([...others, grid]);
        if (this.tables.some((table, i) => needed[i] > table.maxCapacity)) {
            return false;
        }
        for (const [i, table] of this.tables.entries()) {
            table.allocate(Math.min(Math.ceil(GROWTH * (needed[i] - lengths[i])) + lengths[i], table.maxCapacity));
            yield;
        }
        this.ends = [0, 0, 0];
        for (const other of others) {
            if (this.offsets.has(other)) {
                yield* this.append(other);
            }
        }
        yield* this.append(grid);
        return true;
    }

    /** Overwrites the start of a deforming grid's triangles, cells and references. */
    refill(grid: MeshGrid, contents: readonly (Uint32Array | StorageBuffer)[]): void {
        const offsets = this.offsetsOf(grid);
        this.tables.forEach((table, i) => {
            const content = contents[i];
            return content instanceof Uint32Array ? table.write(offsets[i], content) : table.copy(offsets[i], content);
        });
    }

    /** Its space is reused at the next repacking. */
    remove(grid: MeshGrid): void {
        this.triangleWords -= this.offsets.delete(grid) ? gridWords(grid)[0] : 0;
    }

    bind(target: BindingTarget): void {
        for (const table of this.tables) {
            table.bind(target);
        }
    }

    /** Frees the GPU memory. The atlas can be filled again. */
    clear(): void {
        this.tables.forEach((table) => table.destroy());
        this.offsets.clear();
        this.triangleWords = 0;
    }

    private lengthsOf(grids: MeshGrid[]): number[] {
        const words = grids.map(gridWords);
        return this.tables.map((table, i) => words.reduce((sum, lengths) => sum + lengths[i] / table.words, 0));
    }

    private *append(grid: MeshGrid): SlicedWork {
        const offsets = this.ends;
        this.triangleWords += this.offsets.has(grid) ? 0 : gridWords(grid)[0];
        this.offsets.set(grid, offsets);
        this.ends = this.lengthsOf([grid]).map((length, i) => offsets[i] + length);
        for (const [i, words] of wordsOf(grid).entries()) {
            const table = this.tables[i];
            const upload = (from: number, to: number): void =>
                table.write(offsets[i] + from / table.words, words.subarray(from, to));
            yield* inChunks(words.length, upload, WORDS_PER_UPLOAD);
        }
    }
}
