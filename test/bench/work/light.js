import { FILLMODE_NONE, RESOLUTION_FIXED, Vec3 } from 'playcanvas';

import { blockRoom } from '../../support/light-scenes.js';
import { addLight, addQuads, binaryAsset, sample, score, sum } from '../../support/light-stage.js';
import { pathTrace } from '../../support/path-tracer.js';
import { LbmLightVolume } from '../ours/gridwork.js';
import { addEntity, createStage, stopFrames } from '../ours/stage.js';
import { finish } from '../ours/waits.js';
import { percent } from '../page/notes.js';
import { time, timeInTurns } from '../page/timing.js';
import { copyLattice, readLight } from '../peer/lattice-step.js';
import { createProbeGrid } from '../peer/probe-grid.js';
import { createVoxelCones } from '../peer/voxel-cones.js';

/** A quarter of the room from where the scene has its lamp. */
const LAMP_BEFORE = [39.5, 75, 58];

/** From just inside the near wall, so that the room fills the picture. */
const VIEW = { position: [50, 50, 94], fov: 70 };

async function createLitStage(backend, scene, properties) {
    const { app, adapter } = await createStage(backend);
    stopFrames(app);
    const entity = ({ name, position = [0, 0, 0] }) => {
        const added = addEntity(app, name);
        added.setPosition(...position);
        return added;
    };
    const stage = { device: app.graphicsDevice, entity };
    addQuads(stage, scene.quads);
    const lamp = addLight(stage, scene.light);
    const addVolume = (more) =>
        entity({ name: 'Volume', position: [50, 50, 50] }).script.create(LbmLightVolume, {
            properties: { size: new Vec3(100, 100, 100), ...properties, ...more }
        });
    const volume = addVolume();
    await volume.converge();

    const frame = () => {
        app.update(1 / 60);
        app.render();
        return finish(app.graphicsDevice);
    };
    return { app, adapter, entity, lamp, volume, addVolume, frame };
}

/** From a lamp's move to light within 5% of its new steady state. The peer bakes to the error that ours then has. */
export async function measureSettling(
    { resolution, paths, probeCounts = [2, 3, 4, 5, 6, 8] },
    { backend, runs, oursOnly }
) {
    const scene = pathTrace(blockRoom(), paths);
    const errorOf = (values) =>
        score(
            values,
            scene.samples.map(({ irradiance }) => irradiance)
        );
    const { adapter, lamp, volume, frame } = await createLitStage(backend, scene, { resolution });
    const steady = await sample(volume, scene.samples);

    async function moveLamp(stepsPerFrame) {
        lamp.setPosition(...LAMP_BEFORE);
        await volume.converge();
        lamp.setPosition(...scene.light.position);
        volume.stepsPerFrame = stepsPerFrame;
        return time(frame);
    }

    await moveLamp(1);
    while (score(await sample(volume, scene.samples), steady) > 0.05) {
        await frame();
    }
    const { steps } = volume.stats;
    const error = errorOf(await sample(volume, scene.samples));
    const sides = { ours: () => moveLamp(steps) };
    let notes = `${steps} steps to an error of ${percent(error)}`;
    if (!oursOnly) {
        const probes = createProbeGrid(scene);
        const { count, bounces, error: reached } = probes.tune(probeCounts, errorOf, error);
        sides.peer = () => time(() => probes.bake(bounces));
        notes += `; peer on WebGL2: ${count}^3 probes, ${bounces + 1} passes, ${percent(reached)}`;
    }
    return { ...(await timeInTurns(sides, runs, (side) => side())), adapter, notes };
}

/** A whole frame, shadow map included, in which the lamp has moved. */
export async function measureFrame(row, { backend, runs, oursOnly }) {
    const scene = blockRoom();
    const { app, adapter, entity, lamp, volume, frame } = await createLitStage(backend, scene, {
        resolution: row.resolution,
        readOut: row.readOut
    });
    app.setCanvasFillMode(FILLMODE_NONE, ...row.pixels);
    app.setCanvasResolution(RESOLUTION_FIXED, ...row.pixels);
    app.scene.lighting.shadowAtlasResolution = 1024;
    Object.assign(lamp.light, { castShadows: true, range: 500 });
    entity({ name: 'Camera', position: VIEW.position }).addComponent('camera', { fov: VIEW.fov });

    const sides = { ours: (position) => time(() => (lamp.setPosition(...position), frame())) };
    if (!oursOnly && backend === 'webgpu') {
        sides.peer = await createVoxelCones(scene, row, VIEW);
    }
    let moves = 0;
    const medians = await timeInTurns(sides, runs, (side) => side([60 - ++moves / 4, 75, 58]));

    const { stepsPerFrame } = volume;
    volume.enabled = false;
    await frame();
    return {
        ...medians,
        adapter,
        notes: `${stepsPerFrame} steps; ${Math.round(await time(frame))} ms without the volume`
    };
}

/** From a bake's bytes to a volume that shows its light. The other side solves the same light from nothing. */
export async function measureBake({ resolution }, { backend, runs, oursOnly }) {
    const scene = blockRoom();
    const { app, adapter, volume, addVolume } = await createLitStage(backend, scene, { resolution });
    const bytes = await volume.saveBake();
    volume.entity.destroy();
    const light = async (properties) => {
        const added = addVolume(properties);
        await added.converge();
        await finish(app.graphicsDevice);
        added.entity.destroy();
    };
    const sides = {
        ours: () => light({ bake: binaryAsset(bytes), solve: false }),
        ...(!oursOnly && { peer: () => light() })
    };
    const notes = `${Math.round(bytes.byteLength / 1000)} KB; the peer is our solver`;
    return { ...(await timeInTurns(sides, runs, time)), adapter, notes };
}

/** One step of the lattice, while the light follows a lamp. The other side takes it on the CPU. */
export async function measureStep({ resolution, steps }, { backend, runs, oursOnly }) {
    const { app, adapter, lamp, volume } = await createLitStage(backend, blockRoom(), { resolution });
    lamp.setPosition(...LAMP_BEFORE);
    await sample(volume, []);
    const { lattice } = volume.runtime.current.solver.run;
    const stepOnCpu = await copyLattice(lattice);
    const repeat = (step) => Array.from({ length: steps }, step).at(-1);
    const ours = () => (repeat(() => lattice.step()), app.graphicsDevice.submit?.(), finish(app.graphicsDevice));
    const peer = () => repeat(stepOnCpu);

    await ours();
    const [found, expected] = [await readLight(lattice), peer()];
    const difference = sum(found.map((value, i) => Math.abs(value - expected[i]))) / sum(expected);
    if (!(difference < 0.01)) {
        throw new Error(`The CPU and the GPU differ by ${percent(difference)}.`);
    }
    const sides = oursOnly ? { ours } : { ours, peer };
    const medians = await timeInTurns(sides, runs, async (side) => (await time(side)) / steps);
    return {
        ...medians,
        adapter,
        notes: `the peer is one thread of JavaScript; they differ by ${percent(difference)}`
    };
}
