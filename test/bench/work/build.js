import { GridCollider } from '../ours/gridwork.js';
import { addModel, createStage, whenSettled } from '../ours/stage.js';
import { finishWithoutBlocking } from '../ours/waits.js';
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
        await finishWithoutBlocking(app.graphicsDevice);

        const stopWatching = watchMainThread();
        const milliseconds = await time(async () => {
            await model.script.create(GridCollider).whenReady();
            await finishWithoutBlocking(app.graphicsDevice);
        });
        const { gridCollider } = model.script;
        const settling = await time(() => whenSettled(gridCollider));
        longestTask = Math.max(longestTask, await stopWatching());

        referee.check('ours', (await gridCollider.traceSegments(segments)).fractions);
        const { memoryBytes, triangles } = gridCollider.stats;
        notes = `${Math.round(memoryBytes / triangles)} bytes a triangle, clearance ${Math.round(settling)} ms later`;
        model.destroy();
        return milliseconds;
    }

    const medians = await timeInTurns(oursOnly ? { ours } : { peer, ours }, runs, (build) => build());
    return { ...medians, longestTask, adapter, notes };
}
