import { readFile } from 'node:fs/promises';

import { expect } from '@playwright/test';

import { parseAttributeSchema } from '../../tools/attribute-schema.js';

import { enter, row, test } from './sample-support/site-test.js';

const MARKUP = '<img src=x> & "Nozzle"';

/** A running app with a panel, a floor and an emitter. Returns a handle to its Stage. */
async function start(page, site) {
    await page.goto(`${site}/test/browser/sample-support/app.html`);
    return page.evaluateHandle(
        async ([backEnd, name]) => {
            const { Stage } = await import(new URL('../../support/stage.js', location.href));
            const { GridworkPanel } = await import('playcanvas-gridwork/ui');
            const stage = await Stage.create(backEnd, '');
            stage.camera();
            stage.solid('plane', { name: 'Floor' });
            stage.collider();
            stage.spray = stage.emitter({ numParticles: 500 }, { name });
            stage.panel = stage.script(stage.entity({ name: 'Anything' }), GridworkPanel);
            stage.app.start();
            return stage;
        },
        [test.info().project.name, MARKUP]
    );
}

const fold = (page, name) => page.locator(`[data-script="${name}"]`);
const toggle = (panel) => panel.locator('.pcui-panel-header').first().click();
const readout = (container, name) => container.locator(`[data-readout="${name}"]`);

test('the live panel inspects, tunes and follows the components of a scene', async ({ page, site }) => {
    const stage = await start(page, site);
    const emitter = fold(page, 'gpuParticleEmitter');

    await test.step('each component has a fold, and names stay text', async () => {
        await expect(emitter).toHaveText(`${MARKUP} · Gpu Particle Emitter`);
        await expect(page.locator('img')).toHaveCount(0);
        await toggle(fold(page, 'gridCollider'));
        await expect(readout(page, 'Triangles')).not.toHaveText('0');
        await expect(readout(page, 'Memory')).toHaveText(/^\d+\.\d\d MB$/);
        await expect(row(page, 'debugView')).toBeVisible();
        await toggle(fold(page, 'gridCollider'));
    });

    await test.step('an emitter bursts and is counted', async () => {
        await toggle(emitter);
        await emitter.getByRole('button', { name: 'Burst' }).click();
        await expect(readout(emitter, 'Alive')).toHaveText('50');
    });

    await test.step('the few that matter are shown, and the others are in sections', async () => {
        await expect(row(page, 'speed')).toBeVisible();
        await expect(row(page, 'drag')).toBeHidden();
        await emitter.getByText('Forces', { exact: true }).click();
        await expect(row(page, 'gravity')).toHaveText(/^Gravity/);
        await expect(row(page, 'drag')).toBeVisible();
        await expect(row(page, 'bounce').first()).toBeHidden();
    });

    await test.step('typing tunes the script, and does not reach the game', async () => {
        await page.evaluate(() => addEventListener('keydown', () => (document.title = 'Played')));
        await emitter.locator('.gridwork-search input').pressSequentially('cone');
        await expect(row(page, 'lifetime')).toBeHidden();
        await expect(emitter.getByText('Forces', { exact: true })).toBeHidden();
        await enter(row(page, 'spreadAngle').locator('input'), '75');
        expect(await stage.evaluate(({ spray }) => spray.spreadAngle)).toBe(75);
        await expect(page).toHaveTitle('App');
    });

    await test.step('what differs from the defaults is copied out', async () => {
        await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
        await stage.evaluate(({ spray }) => spray.gravity.set(1, 2, 3) && null);
        await emitter.getByRole('button', { name: 'Copy Values' }).click();
        const shown = await emitter.locator('textarea').inputValue();
        expect(JSON.parse(shown)).toEqual({
            format: 'gridwork-values',
            version: 1,
            script: 'gpuParticleEmitter',
            attributes: {
                numParticles: 500,
                particlesPerSecond: 0,
                lifetime: 1000,
                spreadAngle: 75,
                gravity: [1, 2, 3]
            }
        });
        expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(shown);
    });

    await test.step('timings run only while they are shown', async () => {
        const performance = page.locator('.pcui-panel-header', { hasText: 'Performance' });
        const isProfiling = () => stage.evaluate(({ device }) => device.gpuProfiler.enabled);
        await performance.click();
        await expect(readout(page, 'GPU Memory')).toHaveText(/^\d+\.\d\d MB$/);
        expect(await isProfiling()).toBe(true);
        if (test.info().project.name === 'webgpu') {
            await expect(page.locator('[data-readout^="Gridwork"]').first()).toHaveText(/^[\d.]+ ms$/);
        }
        await performance.click();
        expect(await isProfiling()).toBe(false);
    });

    await test.step("the panel's own attributes take effect", async () => {
        await stage.evaluate(({ panel }) => Object.assign(panel, { folded: true, onLeft: true }) && null);
        await expect(emitter).toBeHidden();
        await expect.poll(async () => (await page.locator('.gridwork-panel').boundingBox()).x).toBe(10);
    });

    await test.step('a hot reload leaves one panel, as it was set', async () => {
        const isNew = await stage.evaluate(async ({ app, panel }) => {
            const { GridworkPanel } = await import('/dist/gridwork-ui.mjs?copy=1');
            [panel.constructor, GridworkPanel].forEach((type) => app.scripts.add(type));
            await new Promise((resolve) => setTimeout(resolve));
            return panel.entity.script.gridworkPanel instanceof GridworkPanel;
        });
        expect(isNew).toBe(true);
        await expect(page.locator('.gridwork-panel')).toHaveClass(/gridwork-left/);
        await expect(emitter).toHaveCount(1);
    });

    await test.step('folds go with their components, and the panel with its script', async () => {
        await stage.evaluate(({ spray }) => spray.entity.destroy());
        await expect(emitter).toHaveCount(0);
        await stage.evaluate(({ panel }) => (panel.enabled = false));
        await expect(page.locator('.gridwork-panel')).toHaveCount(0);
    });
});

test("the Editor's parser finds the panel's script in its bundle", async () => {
    const schema = await parseAttributeSchema(await readFile('dist/gridwork-ui.mjs', 'utf8'));
    expect(Object.keys(schema)).toEqual(['gridworkPanel']);
    expect(Object.keys(schema.gridworkPanel)).toEqual(['folded', 'onLeft']);
});
