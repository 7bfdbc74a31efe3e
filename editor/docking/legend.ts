import { math } from 'playcanvas';

import type { MapLegend } from 'playcanvas-gridwork';

import { CHART_WIDTH } from './chart.js';

/** The map's colours across a chart that runs from one gap to another. */
export function gapGradient(
    context: CanvasRenderingContext2D,
    { stops }: MapLegend,
    min: number,
    max: number
): CanvasGradient {
    const [first, last] = [stops[0].gap, stops[stops.length - 1].gap];
    const toX = (gap: number): number => (CHART_WIDTH * (gap - min)) / (max - min);
    const gradient = context.createLinearGradient(toX(first), 0, toX(last), 0);
    stops.forEach(({ gap, color }) =>
        gradient.addColorStop(math.clamp((gap - first) / (last - first) || 0, 0, 1), color)
    );
    return gradient;
}

/** A word after a dot of its colour. */
export function createChip(text: string, color: string): HTMLElement {
    const chip = Object.assign(document.createElement('span'), { className: 'gridwork-chip', textContent: text });
    chip.style.setProperty('--color', color);
    return chip;
}
