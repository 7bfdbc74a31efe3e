import { expect } from '@playwright/test';

import { obj } from '../support/mesh-files.js';

import { DockingPage, SLOW } from './sample-support/docking-page.js';
import { enter, row, test } from './sample-support/site-test.js';

const CONTAINED = Array(4).fill('contained');

const open = (page, site, sample, options) => DockingPage.open(page, site, sample, test.info().project.name, options);

/** The OBJ file of some boxes, each given by two corners. */
function boxes(...corners) {
    const SIDES = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6]
    ];
    return obj({
        points: corners.flatMap((box) =>
            Array.from({ length: 8 }, (_, i) => [0, 1, 2].map((axis) => box[(i >> axis) & 1][axis]))
        ),
        faces: corners.flatMap((_, box) => SIDES.map((side) => side.map((corner) => 8 * box + corner)))
    });
}

test.describe.configure({ timeout: 300_000 });

test('the implant planner measures a drag, and saves, loads and exports', async ({ page, site }) => {
    const planner = await open(page, site, 'implant');

    await test.step('it starts on a pose that passes, with every picture drawn', async () => {
        await expect(planner.verdict).toHaveText('Pass', SLOW);
        await expect(planner.statuses).toHaveText(CONTAINED);
        const { result } = await planner.analyzer.evaluate(({ result: { seat, warnings } }) => ({
            result: { seat, warnings }
        }));
        expect(result.warnings).toEqual([]);
        await expect(planner.readout('Seated')).toHaveText(`${(100 * result.seat.seated).toFixed(1)}%`);
        await expect(planner.readout('To Nerve')).toHaveText(/^\d+\.\d+ mm$/);
        for (const name of ['Gap map', 'Legend', 'Histogram of gaps', 'Cross-section']) {
            expect(await planner.drawnPixels(name), name).toBeGreaterThan(2000);
        }
        await page.getByRole('img', { name: 'Gap map' }).hover({ position: { x: 120, y: 80 } });
        await expect(page.locator('.gridwork-probe')).toHaveText(/^−?0\.\d\d mm$/);
    });

    await test.step('the section follows its plane', async () => {
        const before = await planner.drawnPixels('Cross-section');
        await enter(row(page, 'sectionAngle').locator('input'), '45');
        await expect.poll(() => planner.drawnPixels('Cross-section'), SLOW).not.toBe(before);
    });

    await planner.toggle('Plan and Export');
    const plan = await planner.download('Save Plan');

    await test.step('a drag of the gizmo takes the pegs out through the bone', async () => {
        await planner.dragGizmo();
        const [x, y, z] = await planner.position();
        expect([x > 5, y, z]).toEqual([true, expect.closeTo(0, 3), expect.closeTo(0, 3)]);
        await expect(planner.verdict).toHaveText(/^Fail: /, SLOW);
        await expect(planner.statuses.filter({ hasNotText: 'contained' }).first()).toBeVisible(SLOW);
        await planner.toggle('Numbers');
        await expect
            .poll(async () => parseFloat(await planner.readout('Entry from Plan').textContent()), SLOW)
            .toBeCloseTo(x, 0);
    });

    await test.step('a bad plan is refused by name, and the saved one brings the implant back', async () => {
        await planner.upload('Load Plan', '<b>notes.json', 'Dear diary');
        await expect(planner.outcome).toContainText('Cannot load "<b>notes.json".');
        await planner.upload('Load Plan', plan.name, plan.buffer);
        await expect(planner.verdict).toHaveText('Pass', SLOW);
    });

    await test.step('results are exported', async () => {
        expect(JSON.parse((await planner.download('Export JSON')).buffer)).toMatchObject({ pass: true });
        expect(String((await planner.download('CSV')).buffer)).toContain('Central peg');
        expect((await planner.download('PNG')).buffer.toString('latin1', 1, 4)).toBe('PNG');
    });
});

test("the implant planner takes the user's own bone, implant and screw @full", async ({ page, site, problems }) => {
    const planner = await open(page, site, 'implant');
    const notice = page.locator('#notice');

    await planner.drop('empty.stl', '', 0.1);
    await expect(notice).toContainText('Cannot read "empty.stl": it is empty.');
    await expect(planner.verdict).toHaveText('Pass', SLOW);

    await test.step('files of one plan keep their places, though the implant comes first', async () => {
        await planner.drop(
            'plate.obj',
            boxes([
                [490, 0, -10],
                [510, 2, 10]
            ]),
            0.5
        );
        await expect(planner.statuses).toHaveCount(0, SLOW);
        await expect(notice).toBeHidden(SLOW);
        await planner.drop(
            'bone.obj',
            boxes([
                [480, -30, -20],
                [520, 0, 20]
            ]),
            0.1
        );
        await expect(planner.readout('To Nerve')).toHaveCount(0, SLOW);
        await expect(notice).toBeHidden(SLOW);
        await planner.drop(
            '<i>screw.obj',
            boxes([
                [516, -12, -1],
                [518, 1, 1]
            ]),
            0.9
        );
        await expect(page.locator('.gridwork-pegs td')).toHaveText(
            ['<i>screw.obj', 'contained', '2.00 mm', '12.0 mm'],
            SLOW
        );
        await expect(planner.readout('Seated')).toHaveText('100.0%');
    });

    await test.step('a marker picks out a peg that is fused to an implant', async () => {
        await planner.toggle('Your Own Files');
        await planner.upload(
            'Open Implant',
            'one-piece.obj',
            boxes(
                [
                    [490, 0, -10],
                    [510, 2, 10]
                ],
                [
                    [499, -6, -1],
                    [501, 1, 1]
                ]
            )
        );
        await expect(planner.statuses).toHaveCount(0, SLOW);
        await planner.press('New Marker');
        await expect(planner.statuses).toHaveText(['contained'], SLOW);
        await expect(planner.verdict).toHaveText('Pass');
    });

    await planner.press('Reset');
    await expect(planner.statuses).toHaveText(CONTAINED, SLOW);
    await expect(planner.verdict).toHaveText('Pass');

    await test.step('a lone screw from elsewhere is brought to the bone, and has no map', async () => {
        await planner.drop(
            'screw.obj',
            boxes([
                [900, 0, 0],
                [902, 12, 2]
            ]),
            0.9
        );
        await expect(planner.statuses).toHaveCount(1, SLOW);
        await expect(notice).toBeHidden(SLOW);
        await expect(page.getByRole('img', { name: 'Gap map' })).toBeHidden();
        expect(Math.hypot(...(await planner.position()))).toBeLessThan(150);
    });

    await planner.analyzer.evaluate((analyzer) => (analyzer.target = null));
    await expect(planner.verdict).toBeHidden(SLOW);
    expect(problems.take()).toEqual([expect.stringContaining('it has no target')]);
});

test('the lander seats, lands where the user points, and finds a pose', async ({ page, site }) => {
    const lander = await open(page, site, 'lander');
    await expect(lander.verdict).toHaveText('Pass', SLOW);
    await expect(lander.statuses).toHaveText(CONTAINED);

    await test.step('Seat brings it down again', async () => {
        await lander.moveBy([0, 1.5, 0]);
        await expect(lander.statuses).toHaveText(Array(4).fill('outside'), SLOW);
        await lander.press('Seat');
        await expect(lander.outcome).toHaveText(/^Moved by 1\.[45]\d m\.$/, SLOW);
        await expect(lander.statuses).toHaveText(CONTAINED, SLOW);
    });

    await test.step('a search rights it', async () => {
        await lander.analyzer.evaluate(({ entity }) => entity.rotate(12, 0, 0));
        await expect(lander.verdict).toHaveText(/^Fail: /, SLOW);
        await lander.press('Find Best Pose');
        await expect(lander.outcome).toHaveText(/^Moved by /, SLOW);
        await expect(lander.verdict).toHaveText('Pass', SLOW);
    });

    await test.step('a double click sets it down there, and a drag elsewhere only orbits', async () => {
        await page.mouse.dblclick(...(await lander.locate([-2.5, 4, 3.5])));
        await expect.poll(async () => (await lander.position())[2], SLOW).toBeGreaterThan(2.5);
        const before = await lander.locate([0, 0, 5]);
        await lander.drag([30, 80], [130, 80]);
        expect(await lander.locate([0, 0, 5])).not.toEqual(before);
    });
});

test('in the hangar all four components work together @full', async ({ page, site }) => {
    const hangar = await open(page, site, 'hangar', '&cells=8');
    const sparks = () =>
        hangar.analyzer.evaluate(async ({ pegs }) => {
            const { count, positions } = await pegs[0].children[0].script.gpuParticleEmitter.readParticles();
            return { count, underFloor: positions.filter((value, i) => i % 3 === 1 && value < 0).length };
        });
    await expect.poll(async () => (await sparks()).count, SLOW).toBeGreaterThan(1000);
    expect((await sparks()).underFloor).toBe(0);

    await hangar.toggle('Light · ');
    await expect(hangar.readout('Settled')).toHaveText('100%', SLOW);
    const bake = await hangar.download('Download Bake');
    expect([bake.name, bake.buffer.length > 1000]).toEqual(['Light.bake.bin', true]);

    await hangar.toggle('Lander · ');
    await expect(hangar.verdict).toHaveText('Pass', SLOW);
    await hangar.moveBy([0, 1.5, 0]);
    await expect.poll(async () => (await sparks()).count, SLOW).toBe(0);
});

test.describe('on a touch screen', () => {
    test.use({ hasTouch: true });

    test('one finger drags the gizmo or orbits, and two zoom @full', async ({ page, site }) => {
        const planner = await open(page, site, 'implant');
        const session = await page.context().newCDPSession(page);
        const touch = (type, points) =>
            session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
        const swipe = async (from, to) => {
            await touch('touchStart', from);
            await touch('touchMove', to);
            await touch('touchEnd', []);
        };
        const eye = () => planner.analyzer.evaluate(({ app }) => app.root.findByName('Camera').getPosition().toArray());
        const start = await eye();

        planner.drag = (from, to) => swipe([from], [to]);
        await planner.dragGizmo();
        await expect.poll(async () => (await planner.position())[0], SLOW).toBeGreaterThan(5);
        expect(await eye()).toEqual(start);

        await swipe([[60, 100]], [[160, 100]]);
        await expect.poll(eye, SLOW).not.toEqual(start);
        await swipe(
            [
                [100, 150],
                [150, 150]
            ],
            [
                [50, 150],
                [200, 150]
            ]
        );
        await expect.poll(async () => Math.hypot(...(await eye())), SLOW).toBeLessThan(Math.hypot(...start) / 2);
    });
});
