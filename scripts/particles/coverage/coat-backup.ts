import type { Texture } from 'playcanvas';

/** A megabyte. */
const BAND_TEXELS = 2 ** 18;

const FRAMES_BETWEEN_BANDS = 10;

/**
 * Copies a sheet's paint into the pixels that its texture was made from, which the engine uploads again after a device
 * loss. It takes a band of rows at a time, and rests once it has caught up.
 */
export class CoatBackup {
    private readonly bandRows: number;
    private top = 0;
    private rowsBehind = 0;
    private framesUntilRead = 0;
    private reading = false;

    constructor(
        private readonly texture: Texture,
        private readonly pixels: Uint8Array
    ) {
        this.bandRows = Math.ceil(BAND_TEXELS / texture.width);
    }

    /** Call when paint may have been added. */
    noteChange(): void {
        this.rowsBehind = this.texture.height;
    }

    /** Call once a frame. */
    advance(): void {
        if (this.rowsBehind > 0 && --this.framesUntilRead <= 0 && !this.reading) {
            const { texture, top } = this;
            const rows = Math.min(this.bandRows, texture.height - top);
            const data = this.pixels.subarray(4 * texture.width * top, 4 * texture.width * (top + rows));
            this.top = (top + rows) % texture.height;
            this.rowsBehind -= rows;
            this.framesUntilRead = FRAMES_BETWEEN_BANDS;
            this.reading = true;
            // A read fails only with its device, and leaves the band as it was.
            const finish = (): void => void (this.reading = false);
            texture.read(0, top, texture.width, rows, { data, frequent: true }).then(finish, finish);
        }
    }
}
