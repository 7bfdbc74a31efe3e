import { ADDRESS_CLAMP_TO_EDGE, PIXELFORMAT_SRGBA8, Texture, math } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

const SIZE = 64;

/** The default sprite: a soft ball lit from the upper left, so that a mass of them shows its shape. */
export function createDropletTexture(device: GraphicsDevice): Texture {
    const pixels = new Uint8Array(4 * SIZE * SIZE);
    for (let i = 0; i < SIZE * SIZE; i++) {
        const right = (2 * (i % SIZE) + 1) / SIZE - 1;
        const up = 1 - (2 * Math.floor(i / SIZE) + 1) / SIZE;
        const radius = Math.hypot(right, up);
        const facing = Math.sqrt(Math.max(1 - radius * radius, 0));
        const light = math.clamp(0.72 - 0.1 * right + 0.18 * up + 0.24 * facing, 0, 1);
        pixels.fill(255 * light, 4 * i, 4 * i + 3);
        pixels[4 * i + 3] = 255 * (1 - math.smoothstep(0.55, 1, radius));
    }
    return new Texture(device, {
        name: 'Gridwork droplet',
        width: SIZE,
        height: SIZE,
        format: PIXELFORMAT_SRGBA8,
        addressU: ADDRESS_CLAMP_TO_EDGE,
        addressV: ADDRESS_CLAMP_TO_EDGE,
        levels: [pixels]
    });
}
