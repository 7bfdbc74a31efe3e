import { PRIMITIVE_LINES, PRIMITIVE_TRIANGLES, SphereGeometry } from 'playcanvas';

import type { DockingSettings } from '../docking-settings.js';
import type { Measurement } from '../measurement.js';
import { composed, inverse, plus, pointAt, transformed } from '../solid/points.js';

import { Drawing } from './drawing.js';
import type { MapPicture } from './map-picture.js';
import { STATUS_COLORS } from './palette.js';
import { cutSection, sectionFrame } from './section.js';

/** The radius of a breach marker, as a share of the part's. */
const MARKER_SIZE = 0.045;

const MARKER_COLOR = '#ff00c8';
const TARGET_OUTLINE = '#2f7bff';
const PART_OUTLINE = '#ff3df0';

/** Drawings that are made when first shown, and brought up to date only while they are. */
class Layer {
    drawings: Drawing[] = [];
    drawn: Measurement | null = null;

    show(visible: boolean): void {
        for (const drawing of this.drawings) {
            drawing.visible = visible;
        }
    }

    clear(): void {
        this.drawings.forEach((drawing) => drawing.destroy());
        this.drawings = [];
    }
}

/** Draws a measurement in the scene: the map on the seat, the pegs with their breaches, and the section. */
export class Overlay {
    private readonly map = new Layer();
    private readonly pegs = new Layer();
    private readonly section = new Layer();
    private sectionAngle = 0;
    private sectionOffset = 0;

    constructor(
        private readonly settings: DockingSettings,
        private readonly picture: MapPicture
    ) {}

    /** Call once a frame. */
    update(measurement: Measurement | null): void {
        const { showMap, showPegs, showSection, sectionAngle, sectionOffset } = this.settings;
        if (measurement && showMap && measurement !== this.map.drawn) {
            this.drawMap(measurement);
        }
        if (measurement && showPegs && measurement !== this.pegs.drawn) {
            this.drawPegs(measurement);
        }
        const moved = sectionAngle !== this.sectionAngle || sectionOffset !== this.sectionOffset;
        if (measurement && showSection && (moved || measurement !== this.section.drawn)) {
            [this.sectionAngle, this.sectionOffset] = [sectionAngle, sectionOffset];
            this.drawSection(measurement);
        }
        this.map.show(showMap && measurement !== null);
        this.pegs.show(showPegs && measurement !== null);
        this.section.show(showSection && measurement !== null);
    }

    destroy(): void {
        [this.map, this.pegs, this.section].forEach((layer) => layer.clear());
    }

    private drawMap(measurement: Measurement): void {
        const { app, entity } = this.settings;
        const { seat } = measurement.models.part;
        const map = this.picture.of(measurement);
        if (seat !== this.map.drawn?.models.part.seat) {
            this.map.clear();
            if (seat && map) {
                const drawing = new Drawing(app, entity, 0, 0.85, map.texture);
                drawing.setShape(PRIMITIVE_TRIANGLES, seat.tree.corners, measurement.state.partToLocal, seat.uvs);
                this.map.drawings = [drawing];
            }
        }
        this.map.drawn = measurement;
    }

    private drawPegs(measurement: Measurement): void {
        const { app, entity } = this.settings;
        const { state, models, result } = measurement;
        if (models.part !== this.pegs.drawn?.models.part) {
            this.pegs.clear();
            this.pegs.drawings = models.part.pegs.map(({ peg }) => {
                const drawing = new Drawing(app, entity, 1, 0.35);
                if (peg) {
                    drawing.setShape(
                        PRIMITIVE_TRIANGLES,
                        peg.whole.tree.corners,
                        composed(state.partToLocal, peg.frame)
                    );
                }
                return drawing;
            });
            this.pegs.drawings.push(Object.assign(new Drawing(app, entity, 2, 1), { color: MARKER_COLOR }));
        }
        result.pegs.forEach(({ status }, i) => (this.pegs.drawings[i].color = STATUS_COLORS[status]));

        const toPart = inverse(composed(state.targetToWorld, state.pose));
        const markers = result.pegs.flatMap(({ breachPoint, status }) => {
            if (!breachPoint || status === 'outside') {
                return [];
            }
            const centre = transformed(toPart, breachPoint.toArray());
            const { positions = [], indices = [] } = new SphereGeometry({
                radius: 1,
                latitudeBands: 8,
                longitudeBands: 12
            });
            return Array.from(indices).flatMap((i) =>
                plus(centre, pointAt(positions, i), MARKER_SIZE * models.part.radius)
            );
        });
        this.pegs.drawings[result.pegs.length].setShape(PRIMITIVE_TRIANGLES, markers, state.partToLocal);
        this.pegs.drawn = measurement;
    }

    private drawSection(measurement: Measurement): void {
        const { app, entity } = this.settings;
        const frame = sectionFrame(measurement, this.sectionAngle, this.sectionOffset);
        const { target, part, pegs } = cutSection(measurement, frame);
        [[target], [part, ...pegs.map(({ outline }) => outline)]].forEach((outlines, i) => {
            const drawing = (this.section.drawings[i] ??= new Drawing(app, entity, 3 + i, 1));
            const points = outlines.flatMap((ends) => [...ends].flatMap((value, j) => (j % 2 ? [value, 0] : value)));
            drawing.color = [TARGET_OUTLINE, PART_OUTLINE][i];
            drawing.setShape(PRIMITIVE_LINES, points, composed(measurement.state.partToLocal, frame));
        });
        this.section.drawn = measurement;
    }
}
