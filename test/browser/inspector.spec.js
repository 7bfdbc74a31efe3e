import { readFile } from 'node:fs/promises';

import { expect } from '@playwright/test';

import { parseAttributeSchema } from '../../tools/attribute-schema.js';

import { choose, enter, row, test } from './sample-support/site-test.js';

let attributes;

test.beforeAll(async () => {
    const source = await readFile(new URL('sample-support/every-attribute.js', import.meta.url), 'utf8');
    attributes = (await parseAttributeSchema(source)).everyAttribute;
});

/** Shows an inspector for a running script, and returns a handle to that script. */
async function inspect(page, site, shownAttributes) {
    const deviceType = test.info().project.name;
    await page.goto(`${site}/test/browser/sample-support/app.html`);
    const script = await page.evaluateHandle(
        async ([deviceType, shownAttributes]) => {
            const { Application, createGraphicsDevice, Entity } = await import('playcanvas');
            const { ScriptInspector } = await import('playcanvas-gridwork/ui');
            const { EveryAttribute } = await import(new URL('every-attribute.js', location.href));

            const canvas = document.querySelector('canvas');
            const graphicsDevice = await createGraphicsDevice(canvas, { deviceTypes: [deviceType] });
            const app = new Application(canvas, { graphicsDevice });
            const entity = new Entity();
            app.root.addChild(entity);
            const script = entity.addComponent('script').create(EveryAttribute);
            document.body.append(new ScriptInspector(script, shownAttributes).dom);
            app.start();
            return script;
        },
        [deviceType, shownAttributes]
    );
    expect(await script.evaluate(({ app }) => app.graphicsDevice.deviceType)).toBe(deviceType);
    return script;
}

test('the inspector edits a running script, and follows it', async ({ page, site }) => {
    const script = await inspect(page, site, attributes);
    const valueOf = (name) => script.evaluate((script, name) => script[name], name);
    const brightness = row(page, 'peakBrightness').locator('input');

    await test.step('rows have titles and tooltips', async () => {
        await expect(row(page, 'peakBrightness')).toHaveText('Peak Brightness');
        await expect(row(page, 'peakBrightness')).toHaveAttribute('title', 'How bright it is, from 0 to 10.');
    });

    await test.step('entities and assets are chosen by name', async () => {
        await script.evaluate(async (script) => {
            const { Asset, Entity } = await import('playcanvas');
            ['Wall', 'Door'].forEach((name) => script.app.root.addChild(new Entity(name)));
            script.app.assets.add(new Asset('Bars', 'texture'));
            script.app.assets.add(new Asset('Notes', 'text'));
            script.target = script.app.root.findByName('Wall');
        });
        const names = () =>
            script.evaluate(({ target, cookie, shades }) => [target, cookie, ...shades].map((item) => item?.name));
        await expect(row(page, 'target').locator('.pcui-select-input-value')).toHaveText('Wall');
        await choose(row(page, 'target'), 'Door');
        await choose(row(page, 'cookie'), 'Bars');
        await expect(row(page, 'cookie').getByText('Notes')).toHaveCount(0);
        await choose(row(page, 'shades'), 'Door');
        await choose(row(page, 'shades'), 'Wall');
        expect(await names()).toEqual(['Door', 'Bars', 'Door', 'Wall']);

        await choose(row(page, 'target'), 'None');
        await row(page, 'shades').locator('.pcui-select-input-tag button').first().click();
        expect(await names()).toEqual([undefined, 'Bars', 'Wall']);
    });

    await test.step('curves and lists are typed, and a slip changes nothing', async () => {
        const fade = row(page, 'fade').locator('input');
        await expect(fade).toHaveValue('0 1, 1 0');
        await enter(fade, '0 0, 0.5 4, 1 0');
        await enter(fade, '0 0, 0.5');
        expect(await script.evaluate(({ fade }) => fade.value(0.5))).toBe(4);

        await enter(row(page, 'hues').locator('input'), '0 1; 0 0.5; 0 0');
        expect(await script.evaluate(({ hues }) => hues.value(0))).toEqual([1, 0.5, 0]);
        await enter(row(page, 'hues').locator('input'), '');
        expect(await valueOf('hues')).toBeNull();

        await enter(row(page, 'rooms').locator('input'), 'Hall, Back room,');
        expect(await valueOf('rooms')).toEqual(['Hall', 'Back room']);

        await enter(row(page, 'beats').locator('input'), '1 2.5');
        await enter(row(page, 'beats').locator('input'), '1 2,5');
        expect(await valueOf('beats')).toEqual([1, 2.5]);
    });

    await test.step('each group in a list has its rows, with defaults for what it leaves out', async () => {
        await script.evaluate((script) => (script.beams = [{ width: 3 }, {}]));
        const widths = row(page, 'width').locator('input');
        await expect(widths).toHaveCount(2);
        await expect(widths.nth(1)).toHaveValue('1');
        await enter(widths.nth(1), '5');
        expect(await valueOf('beams')).toEqual([{ width: 3 }, { width: 5 }]);
        await page.getByRole('button', { name: 'Remove Last' }).click();
        await page.getByRole('button', { name: 'Add' }).click();
        expect(await valueOf('beams')).toEqual([{ width: 3 }, { width: 1 }]);
    });

    await test.step('a number keeps to its precision, step and range', async () => {
        await enter(brightness, '3.14');
        expect(await valueOf('peakBrightness')).toBe(3.1);
        await brightness.press('ArrowUp');
        expect(await valueOf('peakBrightness')).toBe(3.6);
        await enter(brightness, '99');
        expect(await valueOf('peakBrightness')).toBe(10);
    });

    await test.step('text, vectors and colours arrive as the types that the script keeps', async () => {
        await enter(row(page, 'caption').locator('input'), 'Torch');
        await enter(row(page, 'offset').locator('input').nth(1), '-5');
        await row(page, 'tint').locator('.pcui-color-input').click();
        await enter(row(page, 'tint').locator('.field-g input'), '0');
        await expect.poll(() => script.evaluate(({ tint }) => tint.toString(true))).toBe('#ff00ffff');
        // PCUI reports a colour a moment late, and only while its picker is open, so close it last.
        await page.mouse.click(900, 600);
        expect(await script.evaluate(({ offset }) => offset.toArray())).toEqual([1, -5, 3]);
        expect(await valueOf('caption')).toBe('Torch');
    });

    await test.step('a dropdown and a switch hide and disable other rows', async () => {
        await expect(row(page, 'period')).toBeHidden();
        await choose(row(page, 'mode'), 'Slow Pulse');
        expect(await valueOf('mode')).toBe('pulse');
        await expect(row(page, 'period')).toBeVisible();

        await row(page, 'lit').locator('.pcui-boolean-input-toggle').click();
        expect(await valueOf('lit')).toBe(false);
        await expect(row(page, 'period')).toBeHidden();
        await expect(row(page, 'peakBrightness')).toHaveClass(/pcui-disabled/);
    });

    await test.step('changes made by code show, and are not rounded by being shown', async () => {
        await script.evaluate((script) => {
            script.offset.z = 7;
            script.peakBrightness = 1.234;
        });
        await expect(row(page, 'offset').locator('input').nth(2)).toHaveValue('7');
        await expect(brightness).toHaveValue('1.2');
        expect(await valueOf('peakBrightness')).toBe(1.234);
    });

    await test.step('the inspector goes with its script', async () => {
        await script.evaluate(({ entity }) => entity.destroy());
        await expect(page.locator('.gridwork-inspector')).toHaveCount(0);
    });
});

test('a schema is only ever data', async ({ page, site, problems }) => {
    const markup = '<i>markup</i>';
    await inspect(page, site, {
        caption: { type: 'string', title: markup, description: markup, visibleif: 'document.title = ""' },
        mode: { type: 'string', enum: [{ [markup]: 'steady' }] }
    });

    await expect(row(page, 'caption')).toHaveText(markup);
    await expect(row(page, 'mode').locator('.pcui-select-input-value')).toHaveText(markup);
    await expect(page.locator('i')).toHaveCount(0);
    await expect(row(page, 'caption')).toBeVisible();
    await expect(page).toHaveTitle('App');
    expect(problems.take()).toEqual([expect.stringMatching(/ignores the condition .* of 'caption'/)]);
});
