import type { GapHistogram, MapLegend } from 'playcanvas-gridwork';

import { Chart, CHART_WIDTH, labelAxis } from './chart.js';
import { formatLength, formatShare } from './format.js';
import { gapGradient } from './legend.js';

const BARS_HEIGHT = 76;

/** In millimetres. */
const EVEN_SPAN = 1;

/** The seat's area by gap, in the map's colours, with the band that counts as contact. */
export class HistogramView extends Chart {
    constructor() {
        super('Histogram of gaps', BARS_HEIGHT + 15);
    }

    show(histogram: GapHistogram, legend: MapLegend | undefined, tolerance: number): void {
        const { shares } = histogram;

        // An even gap fills the first bar, and has no spread to scale the axis by.
        const [min, max] = [histogram.min, histogram.max > histogram.min ? histogram.max : histogram.min + EVEN_SPAN];
        const context = this.begin();
        const tallest = Math.max(...shares);
        if (!legend || !(tallest > 0)) {
            labelAxis(context, BARS_HEIGHT / 2, ['', 'No part of the seat faces the target.', '']);
            return;
        }
        const toX = (gap: number): number => (CHART_WIDTH * (gap - min)) / (max - min);
        context.fillStyle = '#ffffff18';
        context.fillRect(toX(-tolerance), 0, toX(tolerance) - toX(-tolerance), BARS_HEIGHT);

        const barWidth = CHART_WIDTH / shares.length;
        context.fillStyle = gapGradient(context, legend, min, max);
        shares.forEach((share, i) => {
            const height = ((BARS_HEIGHT - 14) * share) / tallest;
            context.fillRect(i * barWidth, BARS_HEIGHT - height, barWidth - 0.5, height);
        });
        labelAxis(context, 10, [`Tallest bar: ${formatShare(tallest)} of the seat`, '', '']);
        labelAxis(context, BARS_HEIGHT + 13, [formatLength(min), formatLength((min + max) / 2), formatLength(max)]);
    }
}
