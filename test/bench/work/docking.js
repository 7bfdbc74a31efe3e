import { CylinderGeometry, Matrix4, PlaneGeometry, Ray, Vector3 } from 'three';

import { DockingAnalyzer, judgePegsAgain } from '../../../build/internals.mjs';
import { rock } from '../inputs/shapes.js';
import { addModel, createStage } from '../ours/stage.js';
import { percent } from '../page/notes.js';
import { time, timeInTurns, watchMainThread } from '../page/timing.js';
import { buildBvh } from '../peer/bvh.js';
import { cpuGapMap, gapStatistics, webgpuGapMap } from '../peer/gap-map.js';

// In millimetres: a square plate that is half sunk into the side of a lumpy bone, 80 mm across.
const WIDTH = 28;
const TOLERANCE = 0.5;
const REACH = 40;
const PEG_PLACES = [
    [0, 0],
    [7, 0],
    [-4, 6],
    [-4, -6]
];

/** One verdict is shorter than the step of the browser's clock. */
const VERDICTS_A_RUN = 50;

function poseProblem({ triangles, seed = 3 }) {
    const geometry = rock(triangles, seed).scale(40, 40, 40).rotateX(1).rotateY(0.5);
    const bvh = buildBvh(geometry.clone());
    const top = bvh.raycastFirst(new Ray(new Vector3(0, 100, 0), new Vector3(0, -1, 0))).point.y;
    return { geometry, bvh, height: top - 1.5 };
}

/** @param top - How far below the plate they start. */
const pegShapes = (lengths, top) =>
    PEG_PLACES.map(([x, z], i) =>
        new CylinderGeometry(2, 2, lengths[i] - top, 24).translate(x, -(lengths[i] + top) / 2, z)
    );

function addAnalyzer(app, geometry, height, shapes, properties) {
    const part = addModel(app, [new PlaneGeometry(WIDTH, WIDTH).rotateX(-Math.PI / 2)]);
    const pegs = shapes.map((shape) => addModel(app, [shape]));
    pegs.forEach((peg) => part.addChild(peg));
    part.setPosition(0, height, 0);
    const target = addModel(app, [geometry]);
    const fixed = { target, pegs, millimetresPerUnit: 1, tolerance: TOLERANCE, reach: REACH, live: false };
    return part.script.create(DockingAnalyzer, { properties: { ...fixed, ...properties } });
}

function assertNear(name, ours, peer, allowed) {
    if (!(Math.abs(ours - peer) <= allowed)) {
        throw new Error(`Our ${name} is ${ours}, and the peer's ${peer}.`);
    }
}

/** From a new pose to the map's statistics. Ours is `analyze()`. */
export async function measureMap(row, { backend, runs, oursOnly }) {
    const { resolution, metric } = row;
    const { geometry, bvh, height } = poseProblem(row);
    const { app, adapter } = await createStage(backend);
    const analyzer = addAnalyzer(app, geometry, height, [], { resolution, metric, showMap: false });
    let moves = 0;
    const ours = async (y) => {
        analyzer.entity.setPosition(0, y, 0);
        return (await analyzer.analyze()).seat;
    };
    const seat = await ours(height);
    const sides = { ours };
    if (!oursOnly) {
        const count = resolution ** 2;
        const place = (n) => WIDTH * ((n + 0.5) / resolution - 0.5);
        const points = new Float32Array(4 * count);
        for (let i = 0; i < count; i++) {
            points.set([place(i % resolution), 0, place(Math.floor(i / resolution))], 4 * i);
        }
        const map = await (row.peer === 'cpu' ? cpuGapMap : webgpuGapMap)(bvh, { count, points, reach: REACH }, metric);
        sides.peer = async (y) => gapStatistics(await map(y), TOLERANCE, REACH);
        const theirs = await sides.peer(height);
        Object.keys(theirs).forEach((name) => assertNear(name, seat[name], theirs[name], 0.005));
    }
    const medians = await timeInTurns(sides, runs, (side) => time(() => side(height + 0.001 * ++moves)));
    return { ...medians, adapter, notes: `${percent(seat.penetration)} in, ${percent(seat.gap)} clear` };
}

/** Four verdicts. The peer finds only each peg's least distance, with no status, wall clearance or breach. */
export async function measurePegs(row, { backend, runs, oursOnly }) {
    const { geometry, bvh, height } = poseProblem(row);
    const { app, adapter } = await createStage(backend);
    const lengths = PEG_PLACES.map((_, i) => (row.breaching && i === 1 ? 85 : 15));
    const analyzer = addAnalyzer(app, geometry, height, pegShapes(lengths, 0), { entryDepth: 4 });
    const { pegs } = await analyzer.analyze();
    const sides = {
        ours: async () =>
            (await time(() => Array.from({ length: VERDICTS_A_RUN }, () => judgePegsAgain(analyzer)))) / VERDICTS_A_RUN
    };
    if (!oursOnly) {
        const cut = pegShapes(lengths, 4).map((shape) => Object.assign(shape, { boundsTree: buildBvh(shape) }));
        const lift = new Matrix4().makeTranslation(0, height, 0);
        const clearances = () => cut.map((shape) => bvh.closestPointToGeometry(shape, lift).distance);
        clearances().forEach((distance, i) => assertNear('clearance', pegs[i].clearance, distance, 0.001));
        sides.peer = () => time(clearances);
    }
    const medians = await timeInTurns(sides, runs, (side) => side());
    return { ...medians, longestTask: medians.ours, adapter, notes: pegs.map(({ status }) => status).join(', ') };
}

/** `findBestPose()` for the plate with four pegs, from one pose each time. The peer has no search. */
export async function measureSearch(row, { backend, runs }) {
    const { geometry, height } = poseProblem(row);
    const { app, adapter } = await createStage(backend);
    const analyzer = addAnalyzer(app, geometry, height, pegShapes([15, 15, 15, 15], 0), {
        entryDepth: 4,
        maxReaming: 20
    });
    const { seat } = await analyzer.analyze();
    let [longestTask, move] = [0, null];
    const ours = async () => {
        analyzer.entity.setPosition(0, height, 0);
        analyzer.entity.setEulerAngles(0, 0, 0);
        const stopWatching = watchMainThread();
        const milliseconds = await time(async () => (move = await analyzer.findBestPose()));
        longestTask = Math.max(longestTask, await stopWatching());
        return milliseconds;
    };
    const medians = await timeInTurns({ ours }, runs, (side) => side());
    const notes = `${percent(seat.seated)} seated, then ${percent(move.result.seat.seated)}`;
    return { ...medians, longestTask, adapter, notes };
}

/** From a new target to the first result. The peer has nothing like it: it neither welds nor repairs. */
export async function measurePreparing(row, { backend, runs }) {
    const { geometry, height } = poseProblem(row);
    const { app, adapter } = await createStage(backend);
    let longestTask = 0;
    const ours = async () => {
        const analyzer = addAnalyzer(app, geometry, height, []);
        await new Promise((resolve) => setTimeout(resolve, 100));
        const stopWatching = watchMainThread();
        const milliseconds = await time(() => analyzer.analyze());
        longestTask = Math.max(longestTask, await stopWatching());
        [analyzer.target, analyzer.entity].forEach((entity) => entity.destroy());
        return milliseconds;
    };
    return { ...(await timeInTurns({ ours }, runs, (side) => side())), longestTask, adapter };
}
