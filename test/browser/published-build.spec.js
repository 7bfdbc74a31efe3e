import { readFile } from 'node:fs/promises';
import { relative } from 'node:path';

import { expect } from '@playwright/test';

import { obj, PRISM } from '../support/mesh-files.js';

import { test } from './sample-support/site-test.js';
import { exportProject } from './shipping/export-project.js';
import { expectFourComponents } from './shipping/four-components.js';

const MESH = { id: 10, name: 'prism.obj.bin', type: 'binary', file: { url: 'files/prism.obj.bin' }, text: obj(PRISM) };

const render = (type) => ({ render: { enabled: true, type } });
const spray = { numParticles: 100, particlesPerSecond: 0, lifetime: 60, onHit: 'stick' };
const docking = { target: 'Floor', pegs: ['Peg'], millimetresPerUnit: 50 };

const ENTITIES = [
    { name: 'Root', scripts: { gridworkPanel: {}, meshFile: { file: MESH.id } } },
    { name: 'Camera', parent: 'Root', position: [0, 1, 5], components: { camera: { enabled: true } } },
    { name: 'Lamp', parent: 'Root', position: [0, 2, 0], components: { light: { enabled: true, type: 'omni' } } },
    { name: 'Room', parent: 'Root', scripts: { gridCollider: {} } },
    { name: 'Floor', parent: 'Room', position: [0, -0.5, 0], scale: [6, 1, 6], components: render('box') },
    {
        name: 'Nozzle',
        parent: 'Root',
        position: [2, 1, 0],
        rotation: [-90, 0, 0],
        scripts: { gpuParticleEmitter: spray }
    },
    { name: 'Part', parent: 'Root', scripts: { dockingAnalyzer: docking } },
    { name: 'Plate', parent: 'Part', position: [0, 0.05, 0], scale: [0.5, 0.1, 0.5], components: render('box') },
    { name: 'Peg', parent: 'Part', position: [0, -0.1, 0], scale: [0.1, 0.3, 0.1], components: render('cylinder') },
    {
        name: 'Volume',
        parent: 'Root',
        position: [0, 1, 0],
        scripts: { lbmLightVolume: { size: [4, 4, 4], resolution: 8 } }
    }
];

test("a build in the Editor's export layout runs every script from a sub-folder", async ({ page, site }, info) => {
    const folder = info.outputPath('games', 'my game');
    await exportProject(folder, ENTITIES, [MESH]);
    expect(await readFile(`${folder}/js/esm.mjs`, 'utf8')).not.toMatch(
        /@attribute|class GridCollider|static scriptName/
    );

    await page.goto(`${site}/${relative('.', folder)}/index.html#${info.project.name}`);
    await expectFourComponents(page, info.project.name);
    const model = await page.evaluate(
        async () => (await window.app.root.findByName('Root').script.meshFile.whenReady()).name
    );
    expect(model).toBe(MESH.name);
    await expect(page.locator('.gridwork-panel [data-script]')).toHaveCount(5);
    await expect(page.locator('.gridwork-panel')).toHaveCSS('position', 'fixed');
});
