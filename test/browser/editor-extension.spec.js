import { readFile } from 'node:fs/promises';

import { expect } from '@playwright/test';

import { parseAttributeSchema } from '../../tools/attribute-schema.js';

import { test } from './sample-support/site-test.js';

/* global editor */

// eslint-disable-next-line no-empty-pattern -- Playwright reads a hook's fixtures from this pattern
test.beforeEach(({}, { project }) => test.skip(project.name !== 'webgl2', "The Editor's viewport is always WebGL2."));

test.beforeEach(async ({ page, site }) => {
    await page.exposeFunction('parseScripts', parseAttributeSchema);
    await page.goto(`${site}/test/browser/editor-support/editor.html`);
});

/** Picks an entry of the extension's menu, and waits for its work. */
async function pick(page, ...path) {
    await page.getByRole('button', { name: 'Gridwork' }).click();
    const entry = (text) => page.locator('.pcui-menu:not(.pcui-hidden)').getByText(text, { exact: true });
    if (path.length > 1) {
        await entry(path[0]).hover();
    }
    await entry(path.at(-1)).click();
    await expect(notice(page).getByText('Working…')).toBeHidden({ timeout: 60_000 });
}

const notice = (page) => page.locator('.gridwork-notice');
const entityNames = (page) => page.evaluate(() => editor.api.globals.entities.list().map((it) => it.get('name')));
const undo = (page) => page.evaluate(() => editor.api.globals.history.undo());

const select = (page, name) =>
    page.evaluate((name) => {
        const { entities, selection } = editor.api.globals;
        selection.items = name ? [entities.named(name)] : [];
        editor.call('viewport:render');
    }, name);

const edit = (page, name, path, value) =>
    page.evaluate(
        ([name, path, value]) => editor.api.globals.entities.named(name).set(path, value),
        [name, path, value]
    );

/** Calls a function on a script that is previewed in the viewport; null if there is none. */
async function inPreview(page, entity, script, read) {
    const handle = await page.evaluateHandle(
        ([entity, script]) => editor.call('viewport:app').root.findByName(entity)?.script?.[script] ?? null,
        [entity, script]
    );
    return (await handle.evaluate((it) => it === null)) ? null : handle.evaluate(read);
}

/** How many of the viewport's pixels are of a colour. */
const countPixels = (page, color, slack = 8) =>
    page.evaluate(
        ([color, slack]) => {
            const context = new OffscreenCanvas(320, 240).getContext('2d');
            context.drawImage(document.querySelector('canvas'), 0, 0);
            const { data } = context.getImageData(0, 0, 320, 240);
            const matches = (_, i) =>
                i % 4 === 0 && color.every((value, c) => Math.abs(data[i + c] - 255 * value) < slack);
            return data.filter(matches).length;
        },
        [color, slack]
    );

test('it installs a bundle, updates it in place, and says when it cannot', async ({ page }) => {
    const assets = () =>
        page.evaluate(() =>
            editor.api.globals.assets.items.map(({ observer }) => ({ ...observer.json(), text: observer.text }))
        );
    await page.evaluate(() => editor.api.globals.assets.createScript({ filename: 'gridwork-files.mjs', text: '' }));

    await pick(page, 'Install or Update', 'Components');
    await expect(notice(page)).toContainText('Wrote gridwork.mjs, gridwork-files.mjs.');
    const [files, components, ...others] = await assets();
    expect([files.id, Object.keys(files.data.scripts), others]).toEqual([1, ['meshFile'], []]);
    expect(components.text === (await readFile('dist/gridwork.mjs', 'utf8'))).toBe(true);
    expect(Object.keys(components.data.scripts)).toContain('gridCollider');

    await page.evaluate(() => (editor.api.globals.assets.failure = '403: <b>Forbidden</b>'));
    await pick(page, 'Add', 'Live Panel');
    await expect(notice(page)).toContainText('Live Panel failed403: <b>Forbidden</b>');
    expect(await entityNames(page)).toEqual(['Root']);

    const warning = page.locator('.gridwork-warning');
    await expect(warning).toBeHidden();
    await page.evaluate(() => editor.call('settings:session').set('engineVersion', 'previous'));
    await expect(warning).toContainText('PlayCanvas 2.23.3 is too old. Switch the project to engine 2.24 or later.');
});

test('it adds a docking rig in one step, and previews its map as the part moves', async ({ page }) => {
    const result = () =>
        inPreview(page, 'Part', 'dockingAnalyzer', ({ result }) => result && [result.pass, result.pegs[0].status]);
    await pick(page, 'Add', 'Docking Analyzer');
    await expect.poll(result, { timeout: 60_000 }).toEqual([true, 'contained']);

    await select(page, 'Part');
    await edit(page, 'Part', 'position.1', 0.5);
    await expect.poll(result, { timeout: 60_000 }).toEqual([false, 'outside']);
    // The scene has no light, so the map is all that is green.
    await expect.poll(() => countPixels(page, [0.16, 0.6, 0.28], 40)).toBeGreaterThan(100);
    await expect.poll(() => countPixels(page, [1, 0.3, 0.9])).toBeGreaterThan(20);

    await undo(page);
    await undo(page);
    expect(await entityNames(page)).toEqual(['Root']);
    await page.evaluate(() => editor.api.globals.history.redo());
    await expect.poll(result, { timeout: 60_000 }).toEqual([true, 'contained']);

    await select(page, null);
    await pick(page, 'Add', 'Light Volume');
    await edit(page, 'Light Volume', 'components.script.scripts.lbmLightVolume.attributes.size', [2, 2, 2]);
    await expect.poll(() => countPixels(page, [1, 0.85, 0.2])).toBeGreaterThan(500);
});

test('it adds an emitter, outlines it, previews its collisions, and takes tuned values', async ({ page }) => {
    const EMITTER = 'Particle Emitter';
    const attributes = 'components.script.scripts.gpuParticleEmitter.attributes';
    const emitter = (read) => inPreview(page, EMITTER, 'gpuParticleEmitter', read);
    await page.evaluate(() => {
        const components = { render: { type: 'plane' } };
        editor.api.globals.entities.create({ name: 'Floor', scale: [50, 1, 50], components });
    });
    await pick(page, 'Add', 'Grid Collider');
    await pick(page, 'Add', EMITTER);

    await test.step('particles stick to the floor, as edited', async () => {
        await edit(page, EMITTER, `${attributes}.particlesPerSecond`, 500);
        await edit(page, EMITTER, `${attributes}.onHit`, 'stick');
        const stuck = () => emitter(async (script) => (await script.readCounts()).stuck);
        await expect.poll(stuck, { timeout: 60_000 }).toBeGreaterThan(0);
        expect(await countPixels(page, [0.3, 0.8, 1])).toBeGreaterThan(50);
    });

    await test.step('pasting is one step of the history', async () => {
        const values = { format: 'gridwork-values', version: 1, script: 'gpuParticleEmitter' };
        const paste = async (text) => {
            await page.evaluate((text) => navigator.clipboard.writeText(text), text);
            await pick(page, 'Paste Tuned Values');
        };
        const shown = () => emitter(({ gravity, onHit }) => [gravity.x, onHit]);
        await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
        await paste(JSON.stringify({ ...values, attributes: { gravity: [4, 0, 0], particlesPerSecond: 10 } }));
        await expect.poll(shown).toEqual([4, 'bounce']);
        await undo(page);
        await expect.poll(shown).toEqual([0, 'stick']);

        await paste('Dear Sir');
        await expect(notice(page)).toContainText('These are not tuned values.');
    });

    await test.step('a preset fills in what was not edited', async () => {
        await edit(page, EMITTER, `${attributes}.preset`, 'snow');
        await expect.poll(() => emitter(({ drag }) => drag)).toBeGreaterThan(0);
        expect(await emitter(({ particlesPerSecond }) => particlesPerSecond)).toBe(500);
    });

    await test.step('the preview and the outline go with the selection', async () => {
        await select(page, 'Floor');
        await expect.poll(() => emitter(() => 'running')).toBeNull();
        await expect.poll(() => countPixels(page, [0.3, 0.8, 1])).toBe(0);
        await select(page, EMITTER);
        await expect.poll(() => emitter(() => 'running')).toBe('running');
        await pick(page, 'Stop Previews');
        await expect.poll(() => emitter(() => 'running')).toBeNull();
    });

    await test.step('the outline of a mesh emitter is round its meshes', async () => {
        await edit(page, EMITTER, `${attributes}.emitterShape`, 'mesh');
        await expect.poll(() => countPixels(page, [0.3, 0.8, 1])).toBe(0);
        const source = await page.evaluate(() => {
            const components = { render: { type: 'sphere' } };
            return editor.api.globals.entities.create({ name: 'Source', components }).get('resource_id');
        });
        await edit(page, EMITTER, `${attributes}.emitterMesh`, source);
        await expect.poll(() => countPixels(page, [0.3, 0.8, 1])).toBeGreaterThan(50);
    });
});
