import { ADDRESS_CLAMP_TO_EDGE, PIXELFORMAT_SRGBA8, Texture, math } from 'playcanvas';
import type { AppBase, GraphicsDevice } from 'playcanvas';

import { appShared } from '../../gpu/app-shared.js';

const SIZE = 128;
const OCTAVES = 4;

function latticeValue(x: number, y: number): number {
    const bits = Math.imul(Math.imul(x, 0x2c1b3c6d) ^ Math.imul(y, 0x297a2d39) ^ 0x5bd1e995, 0x7feb352d);
    return (Math.imul(bits ^ (bits >>> 15), 0x846ca68b) >>> 8) / 2 ** 24;
}

function valueNoise(x: number, y: number): number {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const across = math.smoothstep(0, 1, x - left);
    const row = (at: number): number => math.lerp(latticeValue(left, at), latticeValue(left + 1, at), across);
    return math.lerp(row(top), row(top + 1), math.smoothstep(0, 1, y - top));
}

/** From about 0 to 1. Each octave is turned against the last, which hides the lattice. */
function billows(x: number, y: number): number {
    let sum = 0;
    for (let octave = 1; octave <= OCTAVES; octave++) {
        sum += valueNoise(x, y) / 2 ** octave;
        [x, y] = [1.6 * x + 1.2 * y + 5.3, 1.6 * y - 1.2 * x + 1.7];
    }
    return sum / (1 - 2 ** -OCTAVES);
}

function createCloudTexture(device: GraphicsDevice): Texture {
    const pixels = new Uint8Array(4 * SIZE * SIZE);
    for (let i = 0; i < SIZE * SIZE; i++) {
        const x = (2 * (i % SIZE) + 1) / SIZE - 1;
        const y = (2 * Math.floor(i / SIZE) + 1) / SIZE - 1;
        const inside = Math.max(1 - x * x - y * y, 0);
        const noise = billows(2.6 * x + 11, 2.6 * y + 7);
        pixels.fill(255 * math.lerp(0.72, 1, math.smoothstep(0.25, 0.75, noise)), 4 * i, 4 * i + 3);
        pixels[4 * i + 3] =
            255 * math.smoothstep(0, 0.4, inside) * math.smoothstep(0, 1.2, inside + 1.7 * noise - 1.05);
    }
    return new Texture(device, {
        name: 'Gridwork cloud',
        width: SIZE,
        height: SIZE,
        format: PIXELFORMAT_SRGBA8,
        addressU: ADDRESS_CLAMP_TO_EDGE,
        addressV: ADDRESS_CLAMP_TO_EDGE,
        levels: [pixels]
    });
}

/** A ragged puff, for smoke and flames. An app's emitters share it. */
export function cloudTexture(app: AppBase): Texture {
    return appShared(app, 'cloudTexture', () => {
        const texture = createCloudTexture(app.graphicsDevice);
        app.once('destroy', () => texture.destroy());
        return texture;
    });
}
