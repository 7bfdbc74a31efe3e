import { readFile } from 'node:fs/promises';

import { expect } from '@playwright/test';

/** For what waits on the analyzer while a software GPU draws the scene. */
export const SLOW = { timeout: 90_000 };

/** A docking sample as a user works it, with a view of the analyzer behind the panel. */
export class DockingPage {
    static async open(page, site, sample, backEnd, options = '') {
        await page.setViewportSize({ width: 900, height: 360 });
        await page.goto(`${site}/build/site/${sample}/?device=${backEnd}&effects=off${options}`);
        await page.locator('body.loaded').waitFor({ state: 'attached', ...SLOW });
        const analyzer = await page.evaluateHandle(async () => {
            const { root } = (await import('playcanvas')).Application.getApplication();
            return root.findOne((entity) => entity.script?.dockingAnalyzer).script.dockingAnalyzer;
        });
        expect(await analyzer.evaluate(({ app }) => app.graphicsDevice.deviceType)).toBe(backEnd);
        return new DockingPage(page, analyzer);
    }

    constructor(page, analyzer) {
        this.page = page;
        this.analyzer = analyzer;
        this.verdict = page.locator('.gridwork-verdict');
        this.statuses = page.locator('.gridwork-pegs .gridwork-chip');
        this.outcome = page.locator('.gridwork-outcome:visible');
    }

    readout(name) {
        return this.page.locator(`[data-readout="${name}"]`);
    }

    press(name) {
        return this.page.getByRole('button', { name, exact: true }).click();
    }

    toggle(title) {
        return this.page.locator('.pcui-panel-header', { hasText: title }).click();
    }

    position() {
        return this.analyzer.evaluate(({ entity }) => entity.getPosition().toArray());
    }

    moveBy(offset) {
        return this.analyzer.evaluate(({ entity }, offset) => entity.translate(...offset), offset);
    }

    /** Where a point in the world is on the page. */
    locate(point) {
        return this.analyzer.evaluate(({ app, entity }, point) => {
            const { x, y } = app.root.findComponent('camera').worldToScreen(
                entity
                    .getPosition()
                    .clone()
                    .set(...point)
            );
            return [x, y];
        }, point);
    }

    /** Drags the arrow of the move gizmo that points along the part's X axis, to twice as far from the part. */
    async dragGizmo() {
        const arrow = await this.analyzer.evaluate(({ app, entity }) => {
            const { x: size } = app.root.findByName('gizmo:translate').getLocalScale();
            return entity
                .getPosition()
                .clone()
                .addScaled(entity.right, 0.6 * size)
                .toArray();
        });
        const [[x, y], [originX, originY]] = [await this.locate(arrow), await this.locate(await this.position())];
        await this.drag([x, y], [2 * x - originX, 2 * y - originY]);
    }

    async drag(from, to) {
        const { mouse } = this.page;
        await mouse.move(...from);
        await mouse.down();
        await mouse.move(...to, { steps: 2 });
        await mouse.up();
    }

    /** How many pixels of one of the panel's canvases are drawn. */
    drawnPixels(name) {
        return this.page.getByRole('img', { name, exact: true }).evaluate((canvas) => {
            const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
            copy.drawImage(canvas, 0, 0);
            const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
            return data.filter((value, i) => i % 4 === 3 && value > 200).length;
        });
    }

    /** Presses a button, and gives the file that the page saves. */
    async download(button) {
        const [download] = await Promise.all([this.page.waitForEvent('download', SLOW), this.press(button)]);
        return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
    }

    /** Presses a button, and picks a file in the dialog. */
    async upload(button, name, content) {
        const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press(button)]);
        await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
    }

    /** Drops a file at a share of the page's width. */
    async drop(name, text, across) {
        const dataTransfer = await this.page.evaluateHandle(
            ([name, text]) => {
                const transfer = new DataTransfer();
                transfer.items.add(new File([text], name));
                return transfer;
            },
            [name, text]
        );
        const clientX = across * this.page.viewportSize().width;
        await this.page.dispatchEvent('body > canvas', 'drop', { dataTransfer, clientX });
    }
}
