import * as pc from 'playcanvas';

import * as gridwork from '../../../dist/gridwork.mjs';
import { Stage } from '../../support/stage.js';

const TRIANGLE = 'v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 3 2\n';

/** A plate with a peg on a block, beside a rod; in metres, at the size of a bone. */
function dockingRig(stage) {
    const implant = stage.entity({ name: 'Implant' });
    stage.solid('box', { parent: implant, position: [0, 0.001, 0], scale: [0.02, 0.002, 0.02] });
    return {
        implant,
        bone: stage.solid('box', { name: 'Bone', position: [0, -0.015, 0], scale: [0.04, 0.03, 0.04] }),
        pegs: [stage.solid('cylinder', { parent: implant, position: [0, -0.005, 0], scale: [0.004, 0.012, 0.004] })],
        nerve: stage.solid('cylinder', { name: 'Nerve', position: [0.03, 0, 0], scale: [0.002, 0.05, 0.002] })
    };
}

/** What the examples take for granted, each made when it is first used. */
function scopeOf(stage) {
    const { app } = stage;
    const room = stage.room(2);
    const rig = dockingRig(stage);
    const lamp = stage.entity({ name: 'Lamp', position: [0, 1, 0] });
    lamp.addComponent('light', { type: 'omni' });
    const given = { ...pc, ...gridwork, ...rig, app, room, lamp, camera: stage.camera({ position: [0, 0, 1] }).entity };
    return {
        ...Object.fromEntries(Object.entries(given).map(([name, value]) => [name, () => value])),
        nozzle: () => stage.entity({ name: 'Nozzle', position: [1, 1, 1] }),
        file: () => new File([TRIANGLE], 'bone.obj'),
        collider: () => stage.collider(),
        emitter: () => stage.emitter({}, { position: [1, 1, 1] }),
        volume: () => stage.script(stage.entity(), gridwork.LbmLightVolume, { resolution: 8 }),
        analyzer() {
            const { implant, bone, pegs } = dockingRig(stage);
            return stage.script(implant, gridwork.DockingAnalyzer, { target: bone, pegs });
        }
    };
}

/** Runs a page's examples in a running app, and then a few frames more. Returns the back end. */
export async function run(backEnd, program) {
    const stage = await Stage.create(backEnd);
    for (const [name, create] of Object.entries(scopeOf(stage))) {
        let value;
        // The engine shares a few names, such as Touch, with the page, which needs its own.
        if (!(name in window)) {
            Object.defineProperty(window, name, { get: () => (value ??= create()) });
        }
    }
    stage.app.start();
    await import(URL.createObjectURL(new Blob([program], { type: 'text/javascript' })));
    const last = stage.app.frame + 3;
    await new Promise((resolve) => stage.app.on('frameend', () => stage.app.frame >= last && resolve()));
    return stage.device.deviceType;
}
