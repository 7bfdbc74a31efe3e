import { Color } from 'playcanvas';

import type { MapLegend, PegStatus } from '../docking-result.js';
import type { DockingValues } from '../docking-settings.js';
import type { SeatRules } from '../seat/seat-statistics.js';

const ORANGE = '#ff8c1a';
const GREEN = '#2fb454';

export const OVERHANG_COLOR = '#6b7078';
export const UNKNOWN_COLOR = '#b36bd6';

/** They differ in lightness as well as in hue. */
export const STATUS_COLORS: Record<PegStatus, string> = {
    contained: '#35e0e8',
    proud: '#ffe433',
    perforating: '#e0182d',
    outside: '#a0a6b0',
    unknown: UNKNOWN_COLOR
};

export function makeLegend({ palette, rampRange }: DockingValues, { metric, tolerance }: SeatRules): MapLegend {
    const range = Math.max(rampRange, 2 * tolerance);
    // Orange against blue is told apart with every common kind of colour blindness. Contact is a band of its own.
    const stops: [number, string][] =
        palette === 'signed'
            ? [
                  [-range, '#9c3a00'],
                  [-tolerance, '#ffb35c'],
                  [-tolerance, '#f4f4f0'],
                  [tolerance, '#f4f4f0'],
                  [tolerance, '#8fc4ec'],
                  [range, '#14468f']
              ]
            : [
                  [-range, ORANGE],
                  [0, ORANGE],
                  [0, GREEN],
                  [range, GREEN]
              ];
    const swatches = Object.entries({ overhang: OVERHANG_COLOR, ...STATUS_COLORS });
    return {
        title: `Gap ${metric === 'closest' ? 'to the closest point' : 'along the insertion'}, in mm; negative is inside the target`,
        stops: stops.map(([gap, color]) => ({ gap, color })),
        swatches: swatches.map(([label, color]) => ({ label, color }))
    };
}

export const parseColor = (css: string): Color => new Color().fromString(css);

/** An opaque pixel as one word of an image's data. */
export function pixelOf({ r, g, b }: Color): number {
    return new Uint32Array(Uint8ClampedArray.of(255 * r, 255 * g, 255 * b, 255).buffer)[0];
}

/** The pixels of `length` even steps of gap, from the first stop to the last. */
export function rampPixels(stops: MapLegend['stops'], length: number): Uint32Array {
    const [low, high] = [stops[0].gap, stops[stops.length - 1].gap];
    const colors = stops.map(({ color }) => parseColor(color));
    const blend = new Color();
    return Uint32Array.from({ length }, (_, i) => {
        const gap = low + ((i + 0.5) / length) * (high - low);
        const next = stops.findIndex((stop) => stop.gap > gap);
        const share = (gap - stops[next - 1].gap) / (stops[next].gap - stops[next - 1].gap);
        return pixelOf(blend.lerp(colors[next - 1], colors[next], share));
    });
}
