import { oursResident, oursTransferred, residentFractions } from '../ours/tracers.js';
import { commonAdapter } from '../page/gpu.js';
import { percent } from '../page/notes.js';
import { time, timeInTurns } from '../page/timing.js';
import { peerResident, peerTransferred } from '../peer/tracers.js';

import { poseProblem } from './problem.js';

const measureTracing =
    ({ createPeer, createOurs, fractionsOf }) =>
    async (row, { backend, runs, oursOnly }) => {
        const { geometries, segments, bvhs, referee } = poseProblem(row);
        const sides = {
            ...(!oursOnly && { peer: await createPeer(backend, bvhs, segments) }),
            ours: await createOurs(backend, geometries, segments)
        };
        const adapter = commonAdapter(sides);
        for (const [name, side] of Object.entries(sides)) {
            referee.check(name, fractionsOf(await side.run()));
        }
        const medians = await timeInTurns(sides, runs, (side) => time(side.run));
        return { ...medians, adapter, notes: `${percent(referee.hitShare)} hit` };
    };

/** Tracing segments that are already on the GPU, and reading back 16 bytes for each. */
export const measureResident = measureTracing({
    createPeer: peerResident,
    createOurs: oursResident,
    fractionsOf: residentFractions
});

/** Tracing from a typed array of segments to typed arrays of fractions and normals. */
export const measureTransferred = measureTracing({
    createPeer: peerTransferred,
    createOurs: oursTransferred,
    fractionsOf: ({ fractions }) => fractions
});
