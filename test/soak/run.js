// npm run soak -- [--steps 1e9] [--backends webgpu,webgl2] [--seed 1]

import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

import { chromium } from '@playwright/test';

import { launchOptions } from '../../tools/chromium.js';
import { serve } from '../../tools/static-server.js';

const MESHES = [
    'asteroids/itokawa.stl',
    'asteroids/ryugu.ply',
    'bones/zanat_femur_r.stl',
    'bones/zanat_hip_bone_r.ply',
    'bones/zanat_scapula_r.stl',
    'bones/zanat_vertebra_L3.stl',
    'dental/zanat_lower_first_molar_r.stl'
];

/** Their number shares no factor with that of the meshes, so each meets every mesh in turn. */
const REGIMES = ['elastic', 'fast', 'elastic', 'sliding', 'elastic', 'tumbling', 'elastic', 'fast'];

const { values } = parseArgs({
    options: {
        steps: { type: 'string', default: '1e9' },
        backends: { type: 'string', default: 'webgpu,webgl2' },
        seed: { type: 'string', default: '1' }
    }
});
const backEnds = values.backends.split(',');
const share = Number(values.steps) / backEnds.length;
let seed = Number(values.seed);
if (!process.env.GRIDWORK_MESHES || !(share > 0) || !Number.isInteger(seed)) {
    console.error('Name the folder of real meshes in GRIDWORK_MESHES, and give --steps and --seed as numbers.');
    process.exit(2);
}

/** Runs in the page. */
async function runRound([backEnd, mesh, regime, roundSeed]) {
    const [{ Stage }, { Vessel }] = await Promise.all(
        ['support/stage', 'soak/round'].map((file) => import(`/test/${file}.js`))
    );
    window.stage ??= await Stage.create(backEnd);
    if (window.stage.device.deviceType !== backEnd) {
        throw new Error(`This browser has no ${backEnd}.`);
    }
    window.vessels ??= {};
    window.vessels[mesh] ??= await Vessel.load(window.stage, `/meshes/${mesh}`);
    return window.vessels[mesh].soak(regime, roundSeed);
}

const server = await serve({
    '/meshes': process.env.GRIDWORK_MESHES,
    '': fileURLToPath(new URL('../..', import.meta.url))
});
const browser = await chromium.launch(launchOptions());
const total = { steps: 0, escaped: 0, lost: 0, errors: 0 };
for (const backEnd of backEnds) {
    const page = await browser.newPage();
    page.on('console', (message) => {
        if (message.type() === 'error') {
            total.errors++;
            console.error(message.text());
        }
    });
    await page.goto(`${server.url}/test/support/stage.html`);
    for (const goal = total.steps + share; total.steps < goal && total.errors === 0; seed++) {
        const round = [backEnd, MESHES[seed % MESHES.length], REGIMES[seed % REGIMES.length], seed];
        const result = await page.evaluate(runRound, round);
        Object.keys(result).forEach((name) => (total[name] += result[name]));
        console.log(`${round.join(' ')}: ${result.steps} steps, ${result.escaped} escaped, ${result.lost} lost`);
    }
    await page.close();
}
await browser.close();
server.close();
console.log(`${total.steps} particle steps: ${total.escaped} escaped, ${total.lost} lost. The next seed is ${seed}.`);
process.exitCode = Number(total.escaped + total.lost + total.errors > 0);
