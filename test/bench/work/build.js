import { addCollider, addModel, createStage } from '../ours/stage.js';
import { finish } from '../ours/waits.js';
import { time, timeInTurns, watchMainThread } from '../page/timing.js';
import { buildBvh } from '../peer/bvh.js';

import { poseProblem } from './problem.js';

/** From meshes to something that can be traced. Our time includes the upload to the GPU; the peer's does not. */
export async function measureBuild(row, { backend, runs, oursOnly }) {
    const { geometries, segments, referee } = poseProblem(row);
    const { app, adapter } = await createStage(backend);
    let longestTask = 0;
    let notes;

    function peer() {
        const copies = geometries.map((geometry) => geometry.clone());
        return time(() => copies.map(buildBvh));
    }

    async function ours() {
        const model = addModel(app, geometries);
        await finish(app.graphicsDevice);

        const stopWatching = watchMainThread();
        const milliseconds = await time(async () => {
            await addCollider(model);
            longestTask = Math.max(longestTask, stopWatching());
            // The wait blocks on WebGL2, and is no task of the build's.
            await finish(app.graphicsDevice);
        });

        const { gridCollider } = model.script;
        referee.check('ours', (await gridCollider.traceSegments(segments)).fractions);
        const { memoryBytes, triangles } = gridCollider.stats;
        notes = `${Math.round(memoryBytes / triangles)} bytes a triangle`;
        model.destroy();
        return milliseconds;
    }

    const medians = await timeInTurns(oursOnly ? { ours } : { peer, ours }, runs, (build) => build());
    return { ...medians, longestTask, adapter, notes };
}
