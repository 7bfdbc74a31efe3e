import type { AppBase } from 'playcanvas';

import type { GpuParticleEmitter, GridCollider } from 'playcanvas-gridwork';
import { Readout } from 'playcanvas-gridwork/ui';

const REFRESH_MILLISECONDS = 500;

const formatCount = new Intl.NumberFormat('en', { maximumFractionDigits: 0 }).format;

/** A readout of the particles, the grid and the frame rate, which keeps itself up to date. */
export function createLiveCounts(app: AppBase, emitter: GpuParticleEmitter, collider: GridCollider): Readout {
    const readout = new Readout();
    let lastRefresh = { time: performance.now(), frame: app.frame };

    const refresh = async (): Promise<void> => {
        // An emitter that cannot run has already said why; the other rows are still worth showing.
        const counts = await emitter.readCounts().catch(() => null);
        const { triangles, cells, memoryBytes, buildMilliseconds } = collider.stats;
        const now = { time: performance.now(), frame: app.frame };
        const framesPerSecond = (1000 * (now.frame - lastRefresh.frame)) / (now.time - lastRefresh.time);
        lastRefresh = now;
        readout.show({
            Alive: formatCount(counts?.alive ?? 0),
            Flying: formatCount(counts?.flying ?? 0),
            Resting: formatCount(counts?.resting ?? 0),
            Stuck: formatCount(counts?.stuck ?? 0),
            Triangles: formatCount(triangles),
            Cells: formatCount(cells),
            'Grid Memory': `${(memoryBytes / 1e6).toFixed(2)} MB`,
            'Build Time': `${formatCount(buildMilliseconds)} ms`,
            'Frame Rate': `${framesPerSecond.toFixed(1)} fps`
        });
        setTimeout(refresh, REFRESH_MILLISECONDS);
    };
    refresh();
    return readout;
}
