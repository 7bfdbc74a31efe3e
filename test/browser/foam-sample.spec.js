import { expect as baseExpect } from '@playwright/test';

import { FoamPage } from './sample-support/foam-page.js';
import { cubeGlb, packGlb, squareGlb } from './sample-support/glb.js';
import { choose, enter, row, test } from './sample-support/site-test.js';

const CAPACITY = 2000;
const BOOKCASE = { x: 0.3, y: 1.1, z: 1.7 };
const WINDOW = { x: 0, y: 1.6, z: 3.9 };

const expect = baseExpect.configure({ timeout: 60_000 });

// The page is laid out at full size and drawn at a quarter of it, which keeps a software GPU quick.
test.use({ viewport: { width: 720, height: 405 }, deviceScaleFactor: 0.25, hasTouch: true });

async function openSample(page, site, effects = 'off') {
    const deviceType = test.info().project.name;
    await page.goto(`${site}/build/site/foam/?device=${deviceType}&particles=${CAPACITY}&effects=${effects}`);
    const foam = new FoamPage(page);
    await foam.startedOn(deviceType);
    return foam;
}

async function expectFoamToGatherAt(foam, target) {
    const shareNearTarget = async () => {
        await foam.emitter.evaluate((emitter) => emitter.reset());
        await foam.run(0.8);
        const landed = (await foam.particles()).filter(({ speed }) => speed === 0);
        const near = landed.filter(({ x, y, z }) => Math.hypot(x - target.x, y - target.y, z - target.z) < 0.8);
        return near.length / Math.max(landed.length, 50);
    };
    await expect.poll(shareNearTarget).toBeGreaterThan(0.8);
}

test('foam lands where the user aims, and the controls work', async ({ page, site }) => {
    const foam = await openSample(page, site);
    const countUnderFloor = async () => (await foam.particles()).filter(({ y }) => y < -0.2).length;

    await test.step('the counts are live', async () => {
        await expect.poll(() => foam.count('Resting')).toBeGreaterThan(0);
        expect(await foam.count('Flying')).toBeGreaterThan(0);
        expect(await foam.count('Alive')).toBeLessThanOrEqual(CAPACITY);
        expect(await foam.count('Triangles')).toBeGreaterThan(10_000);
        expect(await foam.count('Cells')).toBeGreaterThan(0);
    });

    await test.step('the inspector makes foam stick', async () => {
        expect(await foam.count('Stuck')).toBe(0);
        await page.getByText('GpuParticleEmitter').click();
        await page.getByText('Collision', { exact: true }).click();
        await choose(row(page, 'onHit'), 'Stick');
        await expect.poll(() => foam.count('Stuck')).toBeGreaterThan(0);
    });

    await test.step('a click aims, and so does a touch', async () => {
        await page.mouse.click(...(await foam.locate(BOOKCASE)));
        await expectFoamToGatherAt(foam, BOOKCASE);
        await page.touchscreen.tap(...(await foam.locate(WINDOW)));
        await expectFoamToGatherAt(foam, WINDOW);
    });

    await test.step('without collisions, foam falls through the floor', async () => {
        expect(await countUnderFloor()).toBe(0);
        await row(page, 'collide').locator('.pcui-boolean-input-toggle').click();
        await expect.poll(countUnderFloor).toBeGreaterThan(20);
    });

    await test.step('a right drag orbits, and the wheel zooms', async () => {
        const [startX] = await foam.cameraPosition();
        await page.mouse.move(100, 200);
        await page.mouse.down({ button: 'right' });
        await page.mouse.move(200, 200);
        await page.mouse.up({ button: 'right' });
        const [x, y] = await foam.cameraPosition();
        expect(x).toBeLessThan(startX - 1);

        await page.mouse.wheel(0, 500);
        await expect.poll(async () => (await foam.cameraPosition())[1]).toBeGreaterThan(y + 0.5);
    });

    await test.step('the switch changes the back end', async () => {
        const other = test.info().project.name === 'webgpu' ? 'WebGL2' : 'WebGPU';
        await choose(page.locator('#back-end'), other);
        await page.waitForURL(new RegExp(`device=${other.toLowerCase()}&particles=${CAPACITY}`));
        await foam.startedOn(other.toLowerCase());
    });
});

test('a .glb becomes the scene at any scale, and a bad file leaves the scene alone', async ({
    page,
    site,
    problems
}) => {
    const foam = await openSample(page, site);
    const countAssets = () => foam.emitter.evaluate(({ app }) => app.assets.list().length);
    const countLandedOn = async ({ halfSide, height }) =>
        (await foam.particles()).filter(({ y, speed }) => speed === 0 && Math.abs(y - height) < halfSide / 50).length;
    const millimetres = { halfSide: 2000, height: 700 };
    const kilometres = { halfSide: 0.002, height: -0.001, compressed: true };

    await test.step('a dropped model in millimetres', async () => {
        await foam.drop('square.glb', await squareGlb(millimetres));
        await expect.poll(() => foam.count('Triangles')).toBe(2);
        await expect.poll(() => countLandedOn(millimetres)).toBeGreaterThan(20);
    });

    await test.step('the inspector has the range for it', async () => {
        await page.getByText('GpuParticleEmitter').click();
        await enter(row(page, 'speed').locator('input'), '12000');
        expect(await foam.emitter.evaluate(({ speed }) => speed)).toBe(12000);
    });

    const assetsOfOneModel = await countAssets();

    await test.step('a Draco model in kilometres, from the file button, which frees the last', async () => {
        const chooser = page.waitForEvent('filechooser');
        await foam.press('Open .glb');
        const file = { name: 'square.glb', mimeType: 'model/gltf-binary', buffer: await squareGlb(kilometres) };
        await (await chooser).setFiles(file);
        await expect.poll(() => countLandedOn(kilometres)).toBeGreaterThan(20);
        expect(await countAssets()).toBe(assetsOfOneModel);
    });

    await test.step('bad files are refused by name, with a cause and a cure', async () => {
        const badFiles = [
            ['<b>notes.glb', Buffer.from('These are not triangles.'), /not a binary glTF.*Export/],
            ['short.glb', (await squareGlb(millimetres)).subarray(0, 100), /cut short.*download it again/],
            ['empty.glb', packGlb({ scenes: [{ nodes: [0] }], nodes: [{}] }), /no triangles.*Export/],
            ['split.glb', packGlb({ images: [{ uri: 'wood.png' }] }), /another file, wood.png.*embedded/],
            ['parts.glb', packGlb({}), /no scene.*Export/],
            [
                'broken.glb',
                packGlb({
                    scenes: [{ nodes: [0] }],
                    nodes: [{ mesh: 7 }],
                    meshes: [{ primitives: [{ attributes: { POSITION: 9 } }] }]
                }),
                /damaged.*Export/
            ],
            ['old.glb', packGlb({ asset: { version: '1.0' }, scenes: [{}] }), /damaged.*version.*Export/]
        ];
        for (const [name, bytes, explanation] of badFiles) {
            await foam.drop(name, bytes);
            await expect(foam.notice).toContainText(`Cannot open ${name}`);
            await expect(foam.notice).toContainText(explanation);
        }
        await expect(foam.notice).toBeVisible();
        // Only the last file fails in the engine's loader, which logs that itself.
        expect(problems.take()).toEqual([expect.stringContaining('Failed to load resource')]);
        expect(await countAssets()).toBe(assetsOfOneModel);
        await foam.press('Clear');
        await expect.poll(() => countLandedOn(kilometres)).toBeGreaterThan(20);
    });

    await test.step('a model with walls all round is seen from inside, and a solid from outside', async () => {
        const distanceFromCentre = async () => Math.hypot(...(await foam.cameraPosition()));
        await foam.drop('hall.glb', await cubeGlb({ facing: 'in' }));
        await expect.poll(() => foam.count('Triangles')).toBe(12);
        await expect.poll(distanceFromCentre).toBeLessThan(1);

        await foam.drop('block.glb', await cubeGlb({ facing: 'out' }));
        await expect(foam.notice).toBeHidden();
        expect(await distanceFromCentre()).toBeGreaterThan(2);
        await page.locator('#inside').click();
        expect(await distanceFromCentre()).toBeLessThan(1);
    });

    await test.step('the room comes back', async () => {
        await foam.press('Room');
        await expect.poll(() => foam.count('Triangles')).toBeGreaterThan(10_000);
        expect(await countAssets()).toBe(0);
    });
});

test('the sample sprays with its shadows and camera effects on', async ({ page, site }) => {
    const foam = await openSample(page, site, 'on');
    await expect.poll(() => foam.count('Flying')).toBeGreaterThan(0);
    expect(await foam.emitter.evaluate(({ app }) => app.root.findComponent('camera').framePasses.length)).toBe(1);
});
