import { test as base, expect } from './fixtures.js';

/**
 * Compiling the lattice's shaders takes longer than most of its tests, so they share a stage, and with it a worker.
 * `run((stage, light, argument) => ...)` gets an empty stage, and the helpers of the files named below.
 */
export const test = base.extend({
    lightPage: [
        async ({ stagePage: page }, use, { project }) => {
            const deviceType = await page.evaluate(async (backEnd) => {
                const files = ['stage', 'light-stage', 'light-scenes', 'light-pictures', 'path-tracer'];
                const modules = await Promise.all(files.map((file) => import(`/test/support/${file}.js`)));
                window.light = Object.assign({}, ...modules);
                window.stage = await window.light.Stage.create(backEnd);
                return window.stage.device.deviceType;
            }, project.name);
            expect(deviceType).toBe(project.name);
            await use(page);
        },
        { scope: 'worker' }
    ],

    async run({ lightPage: page, messages: _messages }, use) {
        await use(async (body, argument) => {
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

export const expectNear = (value, expected, share) => expect(Math.abs(value / expected - 1)).toBeLessThan(share);

export { expect };
