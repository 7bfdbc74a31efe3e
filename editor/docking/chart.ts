import { Element } from '@playcanvas/pcui';

/** The width of every chart in its own units. The style sheet stretches it to the panel. */
export const CHART_WIDTH = 300;
export const INK = '#b1b8ba';

/** Pixels to a unit, so that lines and text stay sharp on dense screens. */
const DENSITY = 2;

/** A canvas in the docking panel. */
export class Chart extends Element {
    private readonly context: CanvasRenderingContext2D;

    constructor(
        name: string,
        readonly chartHeight: number
    ) {
        const size = { width: DENSITY * CHART_WIDTH, height: DENSITY * chartHeight };
        const canvas = Object.assign(document.createElement('canvas'), size, { role: 'img', ariaLabel: name });
        super({ dom: canvas, class: 'gridwork-chart' });
        this.context = canvas.getContext('2d') as CanvasRenderingContext2D;
    }

    /** Clears the chart, and gives the context to draw it with. */
    begin(): CanvasRenderingContext2D {
        const { context } = this;
        context.reset();
        context.scale(DENSITY, DENSITY);
        return Object.assign(context, { font: '11px Arial, sans-serif', fillStyle: INK, strokeStyle: INK });
    }
}

/** Writes three labels along a line: at its left end, its middle and its right end. */
export function labelAxis(context: CanvasRenderingContext2D, y: number, labels: [string, string, string]): void {
    context.fillStyle = INK;
    (['left', 'center', 'right'] as const).forEach((align, i) => {
        context.textAlign = align;
        context.fillText(labels[i], (i * CHART_WIDTH) / 2, y);
    });
}
