import { ADDRESS_CLAMP_TO_EDGE, FILTER_NEAREST, PIXELFORMAT_SRGBA8, Texture } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

import { transformCoordinate } from '../../geometry/affine.js';
import type { DockingMap, MapLegend } from '../docking-result.js';
import type { Measurement } from '../measurement.js';
import type { PartModel } from '../part-model.js';
import type { SeatSamples } from '../seat/seat-samples.js';
import { gapOf } from '../seat/seat-statistics.js';
import { composed, inverse, translation } from '../solid/points.js';

import {
    OVERHANG_COLOR,
    STATUS_COLORS,
    UNKNOWN_COLOR,
    makeLegend,
    parseColor,
    pixelOf,
    rampPixels
} from './palette.js';

const RAMP_STEPS = 1024;

/** The width of the ring round each peg, as a share of the seat's diameter. */
const RING_WIDTH = 0.016;

/** For each peg, the texels on its ring. The ring is outside it, since the seat may have a hole there. */
function findRings({ pegs, entry, seat }: PartModel, { points, texels }: SeatSamples): number[][] {
    return pegs.map(({ peg }) => {
        const ring: number[] = [];
        if (peg && seat) {
            const m = composed(inverse(peg.frame), translation(entry));
            const [inner, outer] = [peg.radius ** 2, (peg.radius + RING_WIDTH * seat.diameter) ** 2];
            for (let texel = 0; texel < texels.length; texel++) {
                const at = 4 * texels[texel];
                const x = at < 0 ? 0 : transformCoordinate(m, 0, points[at], points[at + 1], points[at + 2]);
                const y = at < 0 ? 0 : transformCoordinate(m, 1, points[at], points[at + 1], points[at + 2]);
                if (x * x + y * y > inner && x * x + y * y < outer) {
                    ring.push(texel);
                }
            }
        }
        return ring;
    });
}

/** Paints the map of a measurement, when it is first asked for. */
export class MapPicture {
    private readonly texture: Texture;
    private painted: Measurement | null = null;
    private map: DockingMap | null = null;
    private rings: number[][] = [];
    private ramp: Uint32Array = new Uint32Array();

    constructor(device: GraphicsDevice) {
        this.texture = new Texture(device, {
            name: 'Gridwork docking map',
            format: PIXELFORMAT_SRGBA8,
            mipmaps: false,
            minFilter: FILTER_NEAREST,
            magFilter: FILTER_NEAREST,
            addressU: ADDRESS_CLAMP_TO_EDGE,
            addressV: ADDRESS_CLAMP_TO_EDGE
        });
    }

    /** Null for a part without a seat. */
    of(measurement: Measurement | null): DockingMap | null {
        const seat = measurement?.models.part.seat;
        if (seat && measurement !== this.painted) {
            const { samples, readings, rules, state } = measurement;
            const { resolution, texels } = samples;
            const legend = makeLegend(state.values, rules);
            const gapAt = (across: number, down: number): number => {
                const [x, y] = [across, down].map((share) =>
                    share >= 0 && share < 1 ? Math.floor(share * resolution) : NaN
                );
                const sample = texels[y * resolution + x];
                const gap = sample >= 0 ? gapOf(readings, sample, rules) : NaN;
                return Number.isFinite(gap) ? gap : NaN;
            };
            this.map = {
                image: this.paint(measurement, legend),
                texture: this.texture,
                legend,
                width: seat.width,
                gapAt
            };
            this.painted = measurement;
        }
        return seat ? this.map : null;
    }

    destroy(): void {
        this.texture.destroy();
    }

    private paint({ models, samples, readings, rules, result }: Measurement, { stops }: MapLegend): ImageData {
        const { resolution, texels } = samples;
        const { painted, texture } = this;
        if (painted?.samples !== samples || painted.models.part !== models.part) {
            this.rings = findRings(models.part, samples);
        }
        if (JSON.stringify(stops) !== JSON.stringify(this.map?.legend.stops)) {
            this.ramp = rampPixels(stops, RAMP_STEPS);
        }

        const image = new ImageData(resolution, resolution);
        const pixels = new Uint32Array(image.data.buffer);
        const [overhang, unknown] = [OVERHANG_COLOR, UNKNOWN_COLOR].map(parseColor).map(pixelOf);
        const stepsPerGap = RAMP_STEPS / 2 / -stops[0].gap;
        for (let texel = 0; texel < texels.length; texel++) {
            if (texels[texel] >= 0) {
                const gap = gapOf(readings, texels[texel], rules);
                const step = Math.min(Math.max(Math.floor(gap * stepsPerGap) + RAMP_STEPS / 2, 0), RAMP_STEPS - 1);
                pixels[texel] = gap === Infinity ? overhang : Number.isNaN(gap) ? unknown : this.ramp[step];
            }
        }
        result.pegs.forEach(({ status }, i) => {
            const pixel = pixelOf(parseColor(STATUS_COLORS[status]));
            this.rings[i].forEach((texel) => (pixels[texel] = pixel));
        });

        texture.resize(resolution, resolution);
        texture.lock().set(image.data);
        texture.unlock();
        return image;
    }
}
