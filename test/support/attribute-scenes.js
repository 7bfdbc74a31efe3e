import * as pc from 'playcanvas';

import { MeshFile } from '../../dist/gridwork-files.mjs';

import { BLOCK, box, cylinder, flipped, plain, PLATE } from './docking-rig.js';
import { compare, runUntil } from './workshop.js';

// A scene for each script. It gives the script's class and entity, and ways to watch the script. Each of those
// gives `values` to be compared exactly, and may give a `picture`.

function addAsset(stage, name, type, resource) {
    const asset = Object.assign(new pc.Asset(name, type), { resource, loaded: true });
    stage.app.assets.add(asset);
}

function addLamp(stage, position) {
    return stage.entity({ name: 'Lamp', position }).addComponent('light', { type: 'omni', range: 20 });
}

function addFloorAndBall(stage) {
    stage.solid('plane', { name: 'Floor', position: [0, -1, 0], scale: [6, 2, 6] }).tags.add('floor');
    stage.solid('sphere', { name: 'Ball', position: [1.5, 0, 0] });
}

async function gridCollider(stage) {
    stage.camera({ position: [0, 0, 5] });
    addFloorAndBall(stage);
    const wall = stage.entity({ name: 'Invisible Wall' });
    wall.addComponent('collision');
    wall.addComponent('rigidbody');
    async function usual(collider) {
        stage.step();
        await stage.settle(collider);
        return { values: collider.stats.triangles, picture: stage.capture() };
    }
    return { Type: stage.gridwork.GridCollider, entity: stage.world, watches: { usual } };
}

async function gpuParticleEmitter(stage) {
    const { app } = stage;
    stage.camera({ position: [0, 1, 4], angles: [-20, 0, 0] }, { toneMapping: pc.TONEMAP_ACES });
    Object.assign(app.scene.fog, { type: pc.FOG_LINEAR, start: 0, end: 12 });
    app.scene.layers.push(new pc.Layer({ name: 'Unseen' }));
    addLamp(stage, [0, 1, -3]);
    addFloorAndBall(stage);
    app.root.findByName('Floor').render.material = Object.assign(new pc.StandardMaterial(), { useMetalness: true });
    stage.solid('sphere', { name: 'Hand' }).render.layers = [];
    await Promise.all(['Floor', 'Ball', 'Hand'].map((name) => stage.settle(stage.collider(app.root.findByName(name)))));

    const texels = Array.from({ length: 16 }, (_, i) => [(i % 4) * 80, 255 - 16 * i, (i * 97) % 256, 255]).flat();
    addAsset(
        stage,
        'Flipbook',
        'texture',
        new pc.Texture(stage.device, { width: 4, levels: [new Uint8Array(texels)] })
    );
    addAsset(stage, 'Cube', 'render', { meshes: [pc.Mesh.fromGeometry(stage.device, new pc.BoxGeometry())] });
    const splash = stage.emitter({ quality: 0 }, { name: 'Splash' });
    const entity = stage.solid('box', { position: [0, 0, 0], scale: [0.05, 0.05, 0.05], forward: [0.2, -1, 0] });

    /** Plays half a second from the start, with the emitter moving. */
    async function usual(emitter) {
        for (const each of [emitter, splash]) {
            stage.step(1, 0);
            await each.readCoverage();
            await each.readCounts();
        }
        entity.setPosition(0, 0, 0);
        emitter.teleport();
        stage.step(1, 0);
        [emitter, splash].forEach((each) => each.reset());
        emitter.clearCoverage();
        stage.animate(0.7, 10, (time) => entity.setPosition(-time / 4, 0, 0));
        const positions = [...(await emitter.readParticles()).positions].sort();
        const triggers = [...(await emitter.readTriggers()).values()];
        return { values: [positions, triggers, (await splash.readCounts()).alive], picture: stage.capture() };
    }

    async function hits(emitter) {
        await usual(emitter);
        const event = new Promise((resolve) => emitter.once('hits', ({ length }) => resolve(length)));
        emitter.burst(200);
        const timer = setInterval(() => stage.step(1, 0.5), 20);
        const length = await event;
        clearInterval(timer);
        await emitter.readCounts();
        return { values: length > 1 };
    }

    const untouched = async ({ drag }) => ({ values: drag });
    return { Type: stage.gridwork.GpuParticleEmitter, entity, watches: { usual, hits, untouched } };
}

async function dockingAnalyzer(stage) {
    stage.camera({ position: [20, 30, 40], forward: [-20, -35, -40] });
    stage.solid([...BLOCK, ...flipped(box([-7, -9, -3], [-5.5, -6, 3]))], { name: 'Bone' });
    stage.solid(box([-3, -3, -3], [3, 3, 3]), { name: 'Nerve', position: [0, -12, 9], angles: [20, 0, 10] });
    const entity = stage.solid(PLATE, { position: [0, 0.3, 0], angles: [2, 0, 6] });
    const slanted = cylinder(1, 1, -10, 12).map((value, i, all) => (i % 3 === 2 ? value + 0.2 * all[i - 1] : value));
    stage.solid(slanted, { name: 'Short Peg', parent: entity, position: [2, 0, -4] });
    stage.solid(cylinder(1, 1, -33, 12), { name: 'Long Peg', parent: entity, position: [5, 0, 5] });
    stage.solid(box([-8, 0, -8], [-2, 1, -2]), { name: 'Pad', parent: entity });
    stage.entity({ name: 'Marker', parent: entity, position: [5, -17, 5], scale: [3, 34, 3] });

    async function usual(analyzer) {
        const { seat, ...rest } = plain(await analyzer.analyze());
        return { values: [seat, rest, analyzer.map?.image.width], picture: stage.capture() };
    }

    /** Whether the result of a pose that nobody asked about comes before that of the next pose. */
    async function follows(analyzer) {
        await usual(analyzer);
        const gaps = new Set();
        const listener = analyzer.on('result', ({ seat }) => gaps.add(seat.minGap));
        entity.translate(0, 0.1, 0);
        let frames = 0;
        await runUntil(stage, () => ++frames > 10);
        entity.translate(0, -0.1, 0);
        await analyzer.analyze();
        listener.off();
        return { values: gaps.size > 1 };
    }
    return { Type: stage.gridwork.DockingAnalyzer, entity, watches: { usual, follows } };
}

async function lbmLightVolume(stage) {
    stage.camera({ position: [0.3, 0.8, 1.8], angles: [-20, 0, 0] }, { fov: 90 });
    stage.room(2);
    stage.solid('box', { name: 'Block', position: [-0.5, -1, -0.5], scale: [1, 2, 1] });
    const lamp = addLamp(stage, [1, 1, -1]);

    const baker = stage.script(stage.entity(), stage.gridwork.LbmLightVolume, { resolution: 8 });
    lamp.intensity = 0.3;
    for (const [name, color] of Object.entries({ 'Red Bake': pc.Color.RED, 'White Bake': pc.Color.WHITE })) {
        lamp.color = color;
        addAsset(stage, name, 'binary', await baker.saveBake());
    }
    baker.entity.destroy();

    async function usual(volume) {
        await (volume.solve ? volume.converge() : null);
        stage.step(2);
        return { values: null, picture: stage.capture() };
    }

    async function lattice(volume) {
        await volume.sampleIrradiance(new Float32Array(3), new Float32Array([0, 1, 0]));
        return { values: volume.stats.dimensions };
    }

    /** How many passes the first frames after a change take. */
    async function steps(volume) {
        await usual(volume);
        lamp.intensity *= 1.001;
        return { values: stage.passesDuring(() => stage.step(2)).length };
    }
    return { Type: stage.gridwork.LbmLightVolume, entity: stage.entity(), watches: { usual, lattice, steps } };
}

async function meshFile(stage) {
    for (const [name, height] of Object.entries({ Wedge: 2, Sliver: 1 })) {
        const text = `v 1 1 1\nv 3 1 1\nv 1 ${1 + height} 2\nf 1 2 3\n`;
        addAsset(stage, name, 'binary', new TextEncoder().encode(text).buffer);
    }
    addAsset(stage, 'Steel', 'material', Object.assign(new pc.StandardMaterial(), { name: 'Steel' }));
    async function usual(script) {
        stage.step();
        const [{ aabb, material }] = (await script.whenReady()).findComponent('render').meshInstances;
        return { values: [aabb.center, aabb.halfExtents, material.name] };
    }
    return { Type: MeshFile, entity: stage.entity(), watches: { usual } };
}

const SCENES = { gridCollider, gpuParticleEmitter, dockingAnalyzer, lbmLightVolume, meshFile };

/** A solver that starts again ends within a level or two of where it was, which `compare` allows. */
const differ = (before, after) =>
    JSON.stringify(before.values) !== JSON.stringify(after.values) ||
    (before.picture && compare(before.picture, after.picture).pixels > 0);

/**
 * Gives a running script each trial's `state` and then its `edit`, as Launch gives them.
 *
 * @returns For each trial, `changed` or `same`; or `unsteady`, if it changes with no edit.
 */
export async function runTrials(stage, scriptName, attributes, trials) {
    const { app } = stage;
    const { Type, entity, watches } = await SCENES[scriptName](stage);
    const find = (_, value) =>
        /^[@#]/.test(value) && typeof value === 'string'
            ? (app.root.findByName(value.slice(1))?.guid ?? app.assets.find(value.slice(1)).id)
            : value;
    const outcomes = [];
    for (const { state, edit, watch = 'usual' } of trials) {
        const assign = (values) =>
            pc.ScriptAttributes.assignAttributesToScript(
                app,
                attributes,
                JSON.parse(JSON.stringify(values, find)),
                script
            );
        const script = (entity.script ?? entity.addComponent('script')).create(Type, { enabled: false });
        assign(state);
        script.enabled = true;

        const [first, second] = [await watches[watch](script), await watches[watch](script)];
        assign(edit);
        const edited = await watches[watch](script);
        outcomes.push(differ(first, second) ? 'unsteady' : differ(second, edited) ? 'changed' : 'same');
        entity.script.destroy(Type);
    }
    return outcomes;
}
