import { Container, Element, Label } from '@playcanvas/pcui';

import type { DockingAnalyzer, DockingMap, DockingResult, PoseSearchOptions } from 'playcanvas-gridwork';

import { ScriptInspector } from '../inspector/script-inspector.js';
import { Readout } from '../readout.js';
import { attributeSchema } from '../schema.js';
import { createFold, keepFresh } from '../widgets.js';

import { createFilesView, createMoveView } from './actions.js';
import { HistogramView } from './histogram-view.js';
import { MapView } from './map-view.js';
import { allNumbers, headlineNumbers, PegTable } from './numbers.js';
import { SectionView } from './section-view.js';

export interface DockingPanelOptions {
    /** How far Find Best Pose may move the part; by default as far as `findBestPose` does. */
    search?: Pick<PoseSearchOptions, 'maxTranslation' | 'maxTilt' | 'maxRoll'>;
}

type Draw = (result: DockingResult, map: DockingMap | null) => void;

/**
 * Shows a DockingAnalyzer's results as they come: the verdict, the map, the pegs, the numbers, a histogram and a
 * section. Its buttons seat the part, search for a pose, save and load a plan, and export. It goes with its analyzer.
 *
 * @example
 * sidebar.append(new DockingPanel(analyzer));
 */
export class DockingPanel extends Container {
    private readonly draws = new Set<Draw>();

    constructor(
        private readonly analyzer: DockingAnalyzer,
        { search = {} }: DockingPanelOptions = {}
    ) {
        super({ class: 'gridwork-docking' });
        const children = [
            this.createVerdict(),
            this.live(new MapView(), (view, _, map) => view.show(map)),
            this.live(new Readout(), (view, result) => view.replace(headlineNumbers(result))),
            this.live(new PegTable(), (view, { pegs }) => view.show(pegs)),
            createMoveView(analyzer, search),
            this.live(new Element({ dom: 'ul', class: 'gridwork-findings' }), showFindings),
            createFold('Histogram', () => [this.createHistogram()], true),
            createFold('Section', () => this.createSection(), true),
            createFold('Numbers', () => [this.live(new Readout(), (view, result) => view.replace(allNumbers(result)))]),
            createFold('Plan and Export', () => [createFilesView(analyzer)])
        ];
        const results = new Container();
        const waiting = new Label({
            class: 'gridwork-note',
            text: 'No result yet. It needs a part and a target with meshes.'
        });
        children.forEach((child) => results.append(child));
        [waiting, results].forEach((child) => this.append(child));
        // No event says that a result is gone, and an old verdict must not stay up.
        keepFresh(this, () => (waiting.hidden = !(results.hidden = !analyzer.result)));

        const subscriptions = [
            analyzer.on('result', () => this.draws.forEach((draw) => this.redraw(draw))),
            analyzer.on('destroy', () => this.destroy())
        ];
        this.once('destroy', (dom: HTMLElement) => {
            subscriptions.forEach((subscription) => subscription.off());
            dom.remove();
        });
    }

    /** Draws an element now, and with each result until it is destroyed. */
    private live<T extends Element>(
        element: T,
        show: (element: T, result: DockingResult, map: DockingMap | null) => void
    ): T {
        const draw: Draw = (result, map) => show(element, result, map);
        this.draws.add(draw);
        element.once('destroy', () => this.draws.delete(draw));
        this.redraw(draw);
        return element;
    }

    private redraw(draw: Draw): void {
        const { result, map } = this.analyzer;
        if (result) {
            draw(result, map);
        }
    }

    private createVerdict(): Element {
        return this.live(new Label({ class: 'gridwork-verdict' }), (label, { pass, failures }) => {
            label.text = pass ? 'Pass' : `Fail: ${failures[0].message}`;
            label.dom.dataset.pass = String(pass);
        });
    }

    private createHistogram(): Element {
        return this.live(new HistogramView(), (view, { seat }, map) =>
            view.show(seat.histogram, map?.legend, this.analyzer.tolerance)
        );
    }

    private createSection(): Element[] {
        const { analyzer } = this;
        const { showSection, sectionAngle, sectionOffset } = attributeSchema.dockingAnalyzer;
        const controls = new ScriptInspector(analyzer, {
            sectionAngle: { ...sectionAngle, title: 'Angle', visibleif: undefined },
            sectionOffset: { ...sectionOffset, title: 'Offset', visibleif: undefined },
            showSection: { ...showSection, title: 'Show in Scene' }
        });

        let drawn = '';
        const plane = (): string => `${analyzer.sectionAngle} ${analyzer.sectionOffset}`;
        const show = (view: SectionView, result: DockingResult): void => {
            drawn = plane();
            view.show(analyzer.getSection(), result);
        };
        const view = this.live(new SectionView(), show);
        // Moving the plane needs no new result.
        const ticks = analyzer.app.on(
            'frameend',
            () => drawn !== plane() && this.redraw((result) => show(view, result))
        );
        view.once('destroy', () => ticks.off());
        return [view, controls];
    }
}

/** The verdict has the first failure; this has the others, and the warnings. */
function showFindings(list: Element, { failures, warnings }: DockingResult): void {
    const texts = [...failures.slice(1).map(({ message }) => message), ...warnings];
    list.hidden = texts.length === 0;
    list.dom.replaceChildren(
        ...texts.map((textContent) => Object.assign(document.createElement('li'), { textContent }))
    );
}
