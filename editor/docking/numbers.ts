import { Element } from '@playcanvas/pcui';

import type { Deviation, DockingResult, PegResult } from 'playcanvas-gridwork';

import { STATUS_COLORS } from '../../scripts/docking/pictures/palette.js';

import { formatAngle, formatLength, formatShare, formatVolume } from './format.js';
import { createChip } from './legend.js';

type Cell = string | HTMLElement;

/** The few numbers that decide a fit. */
export function headlineNumbers({ seat, reaming, keepOut }: DockingResult): Record<string, string> {
    return {
        ...(seat.area > 0 && { Seated: formatShare(seat.seated), 'Deepest Penetration': formatLength(reaming.depth) }),
        ...Object.fromEntries(keepOut.map(({ entity, distance }) => [`To ${entity.name}`, formatLength(distance)]))
    };
}

/** Every other number of a result. */
export function allNumbers({
    seat,
    reaming,
    travel,
    angles,
    deviation,
    resolution
}: DockingResult): Record<string, string> {
    const shares = ['contact', 'gap', 'penetration', 'overhang', 'unknown', 'blocked'] as const;
    return {
        ...Object.fromEntries(shares.map((name) => [name[0].toUpperCase() + name.slice(1), formatShare(seat[name])])),
        'Least Gap': formatLength(seat.minGap),
        'Greatest Gap': formatLength(seat.maxGap),
        'Mean Gap': formatLength(seat.meanGap),
        'RMS Gap': formatLength(seat.rmsGap),
        'Median Gap': formatLength(seat.percentiles.p50),
        '95th Percentile': formatLength(seat.percentiles.p95),
        'Volume to Remove': formatVolume(reaming.volume),
        'Travel to Contact': formatLength(travel.toContact),
        'Travel to Seated': formatLength(travel.toSeated),
        Version: formatAngle(angles.version),
        Inclination: formatAngle(angles.inclination),
        Roll: formatAngle(angles.roll),
        ...deviationNumbers(deviation),
        Resolution: `${resolution} × ${resolution}`
    };
}

function deviationNumbers(deviation: Deviation | null): Record<string, string> {
    return deviation
        ? {
              'Entry from Plan': formatLength(deviation.entry),
              'Tip from Plan': formatLength(deviation.tip),
              'Angle from Plan': formatAngle(deviation.angle)
          }
        : {};
}

/** A row for each peg: its status, its wall or its breach, and its length inside the target. */
export class PegTable extends Element {
    constructor() {
        super({ dom: 'table', class: 'gridwork-pegs' });
    }

    show(pegs: PegResult[]): void {
        const rows = pegs.map(({ entity, status, wallClearance, breachDepth, lengthInside }) =>
            createRow('td', [
                entity.name,
                createChip(status, STATUS_COLORS[status]),
                formatLength(status === 'perforating' ? -breachDepth : wallClearance),
                formatLength(lengthInside)
            ])
        );
        this.hidden = pegs.length === 0;
        this.dom.replaceChildren(createRow('th', ['Peg', 'Status', 'Wall', 'Inside']), ...rows);
    }
}

function createRow(tag: 'td' | 'th', cells: Cell[]): HTMLElement {
    const row = document.createElement('tr');
    cells.forEach((cell) => row.appendChild(document.createElement(tag)).append(cell));
    return row;
}
