import { test as base, expect } from './fixtures.js';

/**
 * Compiling the lattice's shaders takes longer than most of its tests, so they share a device in a page of their own.
 * `run((stage, light, argument) => ...)` gets an empty stage, and the helpers of the files named below.
 */
export const test = base.extend({
    stagePage: [
        async ({ browser, site }, use) => {
            const page = await browser.newPage();
            await page.goto(`${site}/test/support/stage.html`);
            await use(page);
            await page.close();
        },
        { scope: 'worker' }
    ],

    async run({ stagePage: page, messages: _messages }, use, { project }) {
        await use(async (body, argument) => {
            const deviceType = await page.evaluate(
                async ([folder, backEnd]) => {
                    const files = ['light-stage', 'light-scenes', 'light-pictures', 'path-tracer'];
                    window.light = Object.assign(
                        {},
                        ...(await Promise.all(files.map((file) => import(`${folder}/${file}.js`))))
                    );
                    window.stage ??= await (await import(`${folder}/stage.js`)).Stage.create(backEnd);
                    return window.stage.device.deviceType;
                },
                ['/test/support', project.name]
            );
            expect(deviceType).toBe(project.name);
            try {
                return await page.evaluate(`(${body})(stage, light, ${JSON.stringify(argument)})`);
            } finally {
                await page.evaluate(async () => {
                    window.light.clear(window.stage);
                    await window.stage.device.wgpu?.queue.onSubmittedWorkDone();
                });
            }
        });
    }
});

export { expect };
