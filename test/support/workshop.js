// One small scene with all four components, for the tests that must hold for each of them.

import * as pc from 'playcanvas';

const SEGMENT = [2, 1, 0, 2, -3, 0];

/** Under the lamp, facing the floor, so all its light has bounced. */
const PROBE = { point: [-1, 0.5, 0], normal: [0, -1, 0] };

export const nextTask = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const nextEvent = (source, name) => new Promise((resolve) => source.once(name, resolve));

/** 'answered', or the message of the rejection. */
export const outcome = (promise) =>
    promise.then(
        () => 'answered',
        (error) => error.message
    );

/**
 * A floor with its top at y = 0 under a collider, a nozzle above it that points down, a plate with one peg that stands
 * on it, and a lamp in a light volume. Each option holds the properties of one component.
 */
export function buildWorkshop(stage, { emitter, analyzer, volume } = {}) {
    const { gridwork } = stage;
    const root = stage.entity({ name: 'Workshop' });
    const room = stage.entity({ name: 'Room', parent: root });
    const floor = stage.solid('box', { name: 'Floor', parent: room, position: [0, -0.5, 0], scale: [6, 1, 6] });
    stage.collider(room);

    const paint = { onHit: 'stick', coverage: [floor], coverageSize: 0.3 };
    stage.emitter(
        { numParticles: 1000, speed: 30, spreadAngle: 20, ...paint, ...emitter },
        { name: 'Nozzle', parent: root, position: [1, 1, 0], forward: [0, -1, 0] }
    );

    const part = stage.entity({ name: 'Part', parent: root });
    stage.solid('box', { name: 'Plate', parent: part, position: [0, 0.05, 0], scale: [0.5, 0.1, 0.5] });
    const peg = stage.solid('cylinder', { name: 'Peg', parent: part, position: [0, -0.1, 0], scale: [0.1, 0.3, 0.1] });
    const fit = { target: floor, pegs: [peg], millimetresPerUnit: 50, resolution: 64 };
    stage.script(part, gridwork.DockingAnalyzer, { ...fit, ...analyzer });

    stage.entity({ name: 'Lamp', parent: root, position: [0, 2, 0] }).addComponent('light', { type: 'omni' });
    const box = stage.entity({ name: 'Volume', parent: root, position: [0, 1, 0] });
    stage.script(box, gridwork.LbmLightVolume, { size: new pc.Vec3(4, 4, 4), resolution: 8, ...volume });
    return new Workshop(stage, root);
}

export const watch = (stage) => stage.camera({ position: [0, 2.5, 3], angles: [-40, 0, 0] });

export class Workshop {
    constructor(stage, root) {
        this.stage = stage;
        this.root = root;
        this.floor = root.findByName('Floor');
        this.collider = root.findByName('Room').script.gridCollider;
        this.emitter = root.findByName('Nozzle').script.gpuParticleEmitter;
        this.analyzer = root.findByName('Part').script.dockingAnalyzer;
        this.volume = root.findByName('Volume').script.lbmLightVolume;
        this.scripts = [this.collider, this.emitter, this.analyzer, this.volume];
    }

    /** One call that takes time for each component, or more. */
    askAll() {
        const { collider, emitter, analyzer, volume } = this;
        const arrays = [SEGMENT, PROBE.point, PROBE.normal].map((values) => Float32Array.from(values));
        const promises = {
            fraction: collider.traceSegments(arrays[0]).then(({ fractions }) => fractions[0]),
            alive: emitter.readParticles().then(({ count }) => count),
            hits: emitter.readHitTotal(this.floor),
            coverage: emitter.readCoverage().then((shares) => shares.get(this.floor)),
            fit: analyzer.analyze().then(({ seat, pegs }) => [Number(seat.contact.toFixed(3)), pegs[0].status]),
            light: volume.sampleIrradiance(arrays[1], arrays[2]).then(([red]) => red),
            settled: volume.converge().then(() => volume.progress)
        };
        // A caller may reuse its arrays at once.
        arrays.forEach((array) => array.fill(0));
        return promises;
    }

    /**
     * Puts each component to work. A sound scene gives WORKING of test/support/workshop-results.js.
     *
     * @param advance - Lets at least a tenth of a second pass.
     */
    async examine(advance = () => this.stage.step(3, 1 / 30)) {
        const { emitter, volume } = this;
        await Promise.all([emitter.readCounts(), volume.converge()]);
        emitter.reset();
        emitter.burst(100);
        await advance();
        return answers(this.askAll());
    }
}

export async function answers(promises) {
    return Object.fromEntries(await Promise.all(Object.entries(promises).map(async ([key, it]) => [key, await it])));
}

/** Steps frames, with time for the GPU to answer between them, until a condition holds. */
export async function runUntil(stage, isDone) {
    while (!isDone()) {
        stage.step();
        await stage.device.wgpu?.queue.onSubmittedWorkDone();
        await nextTask(5);
    }
}

/** All that an app holds which a leak would add to. */
export function holdings({ app, device }) {
    const listeners = (source) => [...source._callbacks.values()].flat().length;
    return {
        bytes: Object.values(device._vram).reduce((sum, bytes) => sum + bytes),
        resources: device.textures.size + device.buffers.size + device.targets.size + (device._computes?.size ?? 0),
        shaders: [...device.shaders].length,
        listeners: [app, app.scene, app.assets, app.scripts, app.systems, device].map(listeners),
        passes: app.root.findComponents('camera').map(({ beforePasses }) => beforePasses.length),
        graph: app.frameGraph.passes.length,
        drawn: app.scene.layers.layerList.reduce((sum, { meshInstances }) => sum + meshInstances.length, 0)
    };
}

/** Waits until the GPU has done all that it was given, and has answered every read. */
export async function quiet({ device }) {
    await (device.wgpu?.queue.onSubmittedWorkDone() ?? device.clientWaitAsync(0, 1));
    // On WebGL2 each read listens for the end of the device.
    const reads = () => device._callbacks.get('destroy')?.filter(({ callback }) => callback.name === 'release').length;
    while (reads() > 0) {
        await nextTask(5);
    }
}

/** The greatest difference of a channel between two pictures, and how many pixels differ by more than a little. */
export function compare(a, b, little = 2) {
    let [largest, pixels] = [0, 0];
    for (let at = 0; at < a.data.length; at += 4) {
        const difference = Math.max(...[at, at + 1, at + 2].map((i) => Math.abs(a.data[i] - b.data[i])));
        largest = Math.max(largest, difference);
        pixels += Number(difference > little);
    }
    return { largest, pixels };
}

/** Loses the device as a driver does: the engine learns of it only in a later task. Resolves when it is back. */
export function loseDevice({ device }, milliseconds = 50) {
    if (device.isWebGPU) {
        // `debugLoseContext` would tell the engine at once.
        device._debugRestoreDelay = () => nextTask(milliseconds);
        device.wgpu.destroy();
    } else {
        device.debugLoseContext(milliseconds);
    }
    return nextEvent(device, 'devicerestored');
}
