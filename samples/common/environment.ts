import {
    ADDRESS_CLAMP_TO_EDGE,
    Color,
    EnvLighting,
    PIXELFORMAT_RGBA8,
    Texture,
    TEXTUREPROJECTION_EQUIRECT
} from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

const WIDTH = 32;
const HEIGHT = 16;
const ZENITH = new Color(0.84, 0.88, 0.95);
const NADIR = new Color(0.42, 0.38, 0.35);

/** A plain sky for ambient light and reflections. Without one, metal, which is glTF's default material, is black. */
export function createEnvironmentAtlas(device: GraphicsDevice): Texture {
    const pixels = Array.from({ length: WIDTH * HEIGHT }, (_, i) => {
        const { r, g, b } = new Color().lerp(ZENITH, NADIR, Math.floor(i / WIDTH) / (HEIGHT - 1));
        return [r, g, b, 1].map((channel) => 255 * channel);
    });
    const sky = new Texture(device, {
        name: 'Sky',
        width: WIDTH,
        height: HEIGHT,
        format: PIXELFORMAT_RGBA8,
        projection: TEXTUREPROJECTION_EQUIRECT,
        addressV: ADDRESS_CLAMP_TO_EDGE,
        levels: [Uint8Array.from(pixels.flat())]
    });
    // A smooth sky needs few samples.
    return EnvLighting.generateAtlas(sky, { numReflectionSamples: 16, numAmbientSamples: 32 });
}
