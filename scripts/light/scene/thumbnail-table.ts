import type { GraphicsDevice, Texture } from 'playcanvas';

import { GpuTable } from '../../gpu/gpu-table.js';
import { TEXEL_ROW_LENGTH } from '../../gpu/texel-layout.js';

import { Thumbnailer } from './thumbnailer.js';

/** A thumbnail of each colour map in a scene, one to a row. */
export class ThumbnailTable {
    readonly table: GpuTable;

    private readonly rows = new Map<Texture | null, number>();
    private thumbnailer: Thumbnailer | null = null;

    constructor(private readonly device: GraphicsDevice) {
        this.table = new GpuTable(device, 'surfaceThumbnails', 4);
    }

    hold(textures: Texture[]): void {
        const { rows, table } = this;
        const wanted = [...new Set(textures)];
        const missing = wanted.filter((texture) => !rows.has(texture));
        if ((rows.size + missing.length) * TEXEL_ROW_LENGTH > table.capacity) {
            // Starting afresh also drops the thumbnails that are no longer wanted.
            table.allocate(Math.min(2 * wanted.length * TEXEL_ROW_LENGTH, table.maxCapacity));
            rows.clear();
        }
        for (const texture of wanted) {
            if (!rows.has(texture) && rows.size * TEXEL_ROW_LENGTH < table.capacity) {
                this.thumbnailer ??= new Thumbnailer(this.device);
                table.copyFrom(this.thumbnailer.shrink(texture), 0, rows.size * TEXEL_ROW_LENGTH);
                rows.set(texture, rows.size);
            }
        }
    }

    rowOf(texture: Texture | null): number {
        return this.rows.get(texture) ?? -1;
    }

    destroy(): void {
        this.table.destroy();
        this.thumbnailer?.destroy();
    }
}
