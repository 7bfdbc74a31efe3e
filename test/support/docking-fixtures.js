import { test as base, expect } from './fixtures.js';

export { MESHES } from './fixtures.js';
export { expect };

export const test = base.extend({
    /**
     * As `run`, with the exports of docking-rig.js: `dock((stage, rig, argument) => ...)`. Warnings that match `warns`
     * are expected.
     */
    async dock({ run, messages }, use) {
        await use(async (body, { argument, warns } = {}) => {
            const result = await run(
                async (stage, [source, url, value]) => (0, eval)(source)(stage, await import(url), value),
                [`(${body})`, '/test/support/docking-rig.js', argument]
            );
            if (warns) {
                expect(messages.take().filter((message) => !warns.test(message))).toEqual([]);
            }
            return result;
        });
    }
});
