import { GraphNode } from 'playcanvas';

import type { Reporter } from '../gpu/reporter.js';

import type { DockingMap, DockingResult } from './docking-result.js';

const MAP_PIXELS = 512;
const MARGIN = 24;
const LINE = 22;

/** Entities become their names, and numbers that are not finite become null. */
export function resultToJson(result: DockingResult): string {
    const file = { format: 'gridwork-docking-result', version: 1, units: 'mm, degrees, shares of 1', ...result };
    return JSON.stringify(file, (_, value: unknown) => (value instanceof GraphNode ? value.name : value), 2);
}

/** A spreadsheet would run text that starts like a formula. */
function csvCell(value: unknown): string {
    return typeof value === 'string'
        ? `"${value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`
        : String(value ?? '');
}

/** One row for each value of the JSON, named by its path. */
export function resultToCsv(result: DockingResult): string {
    const rows = (path: string[], value: unknown): string[] =>
        value !== null && typeof value === 'object'
            ? Object.entries(value).flatMap(([key, each]) => rows([...path, key], each))
            : [`${path.join('.')},${csvCell(value)}`];
    // Without the byte order mark, Excel does not read names as UTF-8.
    return `\uFEFF${['name,value', ...rows([], JSON.parse(resultToJson(result)))].join('\r\n')}\r\n`;
}

/** The map over its legend. */
export async function mapToPng(map: DockingMap | null, reporter: Reporter): Promise<Blob> {
    if (!map) {
        throw reporter.error('there is no map to export, because the part is only pegs.');
    }
    const { image, legend } = map;
    const { title, stops, swatches } = legend;
    const side = Math.max(image.width, MAP_PIXELS);
    const canvas = new OffscreenCanvas(side + 2 * MARGIN, side + 2 * MARGIN + 6 * LINE);
    const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
    const fill = (style: string | CanvasGradient, x: number, y: number, width: number, height: number): void => {
        context.fillStyle = style;
        context.fillRect(x, y, width, height);
    };
    const write = (text: string, x: number, line: number, align: CanvasTextAlign = 'left'): void => {
        Object.assign(context, { fillStyle: '#eee', font: '14px sans-serif', textAlign: align });
        context.fillText(text, x, side + (line + 1) * LINE, side);
    };
    fill('#20262b', 0, 0, canvas.width, canvas.height);
    context.translate(MARGIN, MARGIN);
    context.imageSmoothingEnabled = false;
    context.drawImage(await createImageBitmap(image), 0, 0, side, side);

    const [low, high] = [stops[0].gap, stops[stops.length - 1].gap];
    const ramp = context.createLinearGradient(0, 0, side, 0);
    stops.forEach(({ gap, color }) => ramp.addColorStop((gap - low) / (high - low), color));
    write(title, 0, 0);
    fill(ramp, 0, side + 1.5 * LINE, side, 0.7 * LINE);
    (['left', 'center', 'right'] as const).forEach((align, i) =>
        write(`${[low, 0, high][i]}`, (i * side) / 2, 2, align)
    );
    swatches.forEach(({ label, color }, i) => {
        const [x, line] = [((i % 3) * side) / 3, 3.3 + Math.floor(i / 3)];
        fill(color, x, side + (line + 1) * LINE - 12, 14, 14);
        write(label, x + LINE, line);
    });
    return canvas.convertToBlob({ type: 'image/png' });
}
