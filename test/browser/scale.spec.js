import { expect, test } from '../support/light-fixtures.js';

const sit = (run, options) =>
    run(
        async (stage, _, [url, scene]) => new (await import(url)).Exam(stage, scene).sit(),
        ['/test/support/exam.js', options]
    );

async function expectAsAtOneMetre(run, options) {
    const [usual, found] = [await sit(run, {}), await sit(run, options)];
    expect([usual.mistakes, found.mistakes]).toEqual([[], []]);
    expect(usual.lamplight).toBeGreaterThan(0.1);
    expect(Math.abs(found.lamplight / usual.lamplight - 1)).toBeLessThan(0.02);
}

test.describe.configure({ timeout: 400_000 });

for (const size of [0.001, 10000]) {
    test(`all four components answer rightly for a model ${size} m across @conformance`, async ({ run }) => {
        await expectAsAtOneMetre(run, { size });
    });
}

test('all four components answer rightly for two million triangles, 10 km from the origin @full', async ({ run }) => {
    await expectAsAtOneMetre(run, { size: 20, origin: [6000.3, -200.7, 8000.1], divisions: 409 });
});
