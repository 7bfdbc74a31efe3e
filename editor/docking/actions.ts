import { Container, Progress } from '@playcanvas/pcui';

import type { DockingAnalyzer, DockingMove, PoseSearchOptions } from 'playcanvas-gridwork';

import { ActionsView } from '../actions-view.js';
import { chooseFile, createButtonRow, download, messageOf } from '../widgets.js';

import { formatLength } from './format.js';

/** A plan is a few hundred bytes, so anything near this is another file. */
const MAX_PLAN_BYTES = 1_000_000;

/** Buttons that move the part. */
export function createMoveView(analyzer: DockingAnalyzer, limits: PoseSearchOptions): Container {
    let search: AbortController | null = null;
    const progress = new Progress({ class: 'gridwork-progress' });
    const searching = new Container({ class: 'gridwork-searching', hidden: true });
    searching.append(progress);
    searching.append(createButtonRow({ Cancel: () => search?.abort(new Error('The search was cancelled.')) }));

    const describe = ({ success, distance }: DockingMove, failure: string): string =>
        `${success ? '' : failure}Moved by ${formatLength(distance)}.`;

    const view = new ActionsView({
        Seat: async () => describe(await analyzer.seatAlongAxis(), 'It cannot seat along its axis. '),
        async 'Find Best Pose'() {
            const controller = new AbortController();
            search?.abort(new Error(''));
            search = controller;
            progress.value = 0;
            searching.hidden = false;
            try {
                const onProgress = (share: number): number => (progress.value = 100 * share);
                const move = await analyzer.findBestPose({ ...limits, onProgress, signal: controller.signal });
                return describe(move, 'No pose nearby passes. ');
            } finally {
                searching.hidden ||= search === controller;
            }
        }
    });
    view.append(searching);
    view.once('destroy', () => search?.abort());
    return view;
}

/** Buttons that save and load a plan, and export the result. */
export function createFilesView(analyzer: DockingAnalyzer): Container {
    const named = (ending: string): string => `${analyzer.entity.name}${ending}`;
    const load = async (file: File): Promise<string> => {
        try {
            if (file.size > MAX_PLAN_BYTES) {
                throw new Error('It is too large to be a plan. Choose a file that Save Plan wrote.');
            }
            analyzer.loadPlan(await file.text());
            return `Loaded ${file.name}.`;
        } catch (error) {
            throw new Error(`Cannot load "${file.name}". ${messageOf(error)}`);
        }
    };
    const view: ActionsView = new ActionsView(
        {
            'Save Plan': () => download(named('.plan.json'), analyzer.savePlan()),
            'Load Plan': () => chooseFile('.json', (file) => view.run(() => load(file)))
        },
        {
            'Export JSON': async () => download(named('.json'), await analyzer.exportJson()),
            CSV: async () => download(named('.csv'), await analyzer.exportCsv()),
            PNG: async () => download(named('.png'), await analyzer.exportPng())
        }
    );
    return view;
}
