import type { DockingResult, DockingSection } from 'playcanvas-gridwork';

import { STATUS_COLORS } from '../../scripts/docking/pictures/palette.js';

import { Chart, CHART_WIDTH } from './chart.js';
import { formatLength } from './format.js';

const HEIGHT = 220;
/** The view is this many times as high as the part's radius. */
const FIELD = 2;
const COLORS = { target: '#d9c9a3', part: '#ffffff', safe: '#f2c514', unsafe: '#ff4d4d' };

/** The outlines of the target, the part, its pegs and the keep-outs in the plane of the section. */
export class SectionView extends Chart {
    constructor() {
        super('Cross-section', HEIGHT);
    }

    show(section: DockingSection | null, result: DockingResult): void {
        const context = this.begin();
        if (!section) {
            return;
        }
        const scale = HEIGHT / (FIELD * section.radius);
        const [x, y] = [CHART_WIDTH / 2, 0.42 * HEIGHT];
        const trace = (outline: Float32Array, color: string): void => {
            context.beginPath();
            for (let i = 0; i < outline.length; i += 4) {
                context.moveTo(x + scale * outline[i], y - scale * outline[i + 1]);
                context.lineTo(x + scale * outline[i + 2], y - scale * outline[i + 3]);
            }
            context.strokeStyle = color;
            context.stroke();
        };

        Object.assign(context, { lineWidth: 1.5, lineCap: 'round' });
        trace(section.target, COLORS.target);
        trace(section.part, COLORS.part);
        for (const { entity, outline } of section.pegs) {
            trace(outline, STATUS_COLORS[result.pegs.find((peg) => peg.entity === entity)?.status ?? 'unknown']);
        }
        for (const { entity, outline } of section.keepOut) {
            trace(outline, result.keepOut.find((other) => other.entity === entity)?.safe ? COLORS.safe : COLORS.unsafe);
        }

        const barLength = 10 ** Math.floor(Math.log10(section.radius));
        context.fillRect(6, HEIGHT - 7, scale * barLength, 1.5);
        context.fillText(formatLength(barLength), 6, HEIGHT - 12);
    }
}
