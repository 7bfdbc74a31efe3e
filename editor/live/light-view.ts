import { Progress } from '@playcanvas/pcui';
import type { Element } from '@playcanvas/pcui';

import type { LbmLightVolume } from 'playcanvas-gridwork';

import { ActionsView } from '../actions-view.js';
import { Readout } from '../readout.js';
import { download, keepFresh } from '../widgets.js';

import { formatBytes } from './numbers-view.js';

/** How far a volume's light has settled, the size of its lattice, and a button that saves its bake. */
export function createLightView(volume: LbmLightVolume): Element[] {
    const bar = new Progress({ class: 'gridwork-progress' });
    const readout = new Readout();
    keepFresh(readout, () => {
        const { progress, stats } = volume;
        bar.value = 100 * progress;
        readout.replace({
            Settled: `${Math.floor(100 * progress)}%`,
            ...(stats && {
                Cells: stats.dimensions.join(' × '),
                'Cell Size': stats.cellSize.toPrecision(3),
                Memory: formatBytes(stats.memoryBytes)
            })
        });
    });
    // The Editor makes a binary asset of a file that ends in .bin.
    const save = async (): Promise<void> => download(`${volume.entity.name}.bake.bin`, await volume.saveBake());
    return [bar, readout, new ActionsView({ 'Download Bake': save })];
}
