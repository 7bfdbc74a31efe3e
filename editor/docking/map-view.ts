import { Container, Element, Label } from '@playcanvas/pcui';

import type { DockingMap } from 'playcanvas-gridwork';

import { Chart, CHART_WIDTH, labelAxis } from './chart.js';
import { formatLength } from './format.js';
import { createChip, gapGradient } from './legend.js';

const RAMP_HEIGHT = 10;

/** The flat map with its legend. Pointing at it reads out the gap there. */
export class MapView extends Container {
    private readonly canvas = Object.assign(document.createElement('canvas'), { role: 'img', ariaLabel: 'Gap map' });
    private readonly probe = new Label({ class: 'gridwork-probe' });
    private readonly caption = new Label({ class: 'gridwork-note' });
    private readonly ramp = new Chart('Legend', RAMP_HEIGHT + 14);
    private readonly swatches = new Element({ class: 'gridwork-swatches' });
    private map: DockingMap | null = null;

    constructor() {
        super({ class: 'gridwork-map' });
        [new Element({ dom: this.canvas }), this.probe, this.ramp, this.caption, this.swatches].forEach((child) =>
            this.append(child)
        );

        const { canvas, probe } = this;
        const read = ({ offsetX, offsetY }: PointerEvent): void => {
            probe.text = formatLength(
                this.map?.gapAt(offsetX / canvas.clientWidth, offsetY / canvas.clientHeight) ?? null
            );
        };
        canvas.addEventListener('pointermove', read);
        canvas.addEventListener('pointerdown', read);
        canvas.addEventListener('pointerleave', () => (probe.text = ''));
    }

    /** A part that is only pegs has no map. */
    show(map: DockingMap | null): void {
        this.map = map;
        this.hidden = !map;
        if (!map) {
            return;
        }
        const { image, legend } = map;
        Object.assign(this.canvas, { width: image.width, height: image.height });
        this.canvas.getContext('2d')?.putImageData(image, 0, 0);

        const [min, max] = [legend.stops[0].gap, legend.stops[legend.stops.length - 1].gap];
        const context = this.ramp.begin();
        context.fillStyle = gapGradient(context, legend, min, max);
        context.fillRect(0, 0, CHART_WIDTH, RAMP_HEIGHT);
        labelAxis(context, RAMP_HEIGHT + 12, [formatLength(min), formatLength((min + max) / 2), formatLength(max)]);

        this.caption.text = legend.title;
        this.swatches.dom.replaceChildren(...legend.swatches.map(({ label, color }) => createChip(label, color)));
    }
}
