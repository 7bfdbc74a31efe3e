import { expect } from '@playwright/test';

/** The foam sample as a user works it, with a view of the particles behind the picture. */
export class FoamPage {
    constructor(page) {
        this.page = page;
        this.notice = page.locator('#notice');
    }

    /** Waits for the sample to start, and checks that it runs on, and says that it runs on, a back end. */
    async startedOn(deviceType) {
        await expect(this.page.locator('#back-end .pcui-select-input-value')).toHaveText(deviceType, {
            ignoreCase: true,
            timeout: 60_000
        });
        this.emitter = await this.page.evaluateHandle(async () => {
            const { Application } = await import('playcanvas');
            return Application.getApplication().root.findByName('Foam jet').script.gpuParticleEmitter;
        });
        expect(await this.emitter.evaluate(({ app }) => app.graphicsDevice.deviceType)).toBe(deviceType);
    }

    /** The number in a row of the live counts. */
    async count(name) {
        const text = await this.page.locator(`[data-readout="${name}"]`).textContent();
        return parseFloat(text.replaceAll(',', ''));
    }

    press(button) {
        return this.page.getByRole('button', { name: button }).click();
    }

    /** Every living particle, as `{ x, y, z, speed }`. */
    particles() {
        return this.emitter.evaluate(async (emitter) => {
            const { count, positions, velocities } = await emitter.readParticles();
            return Array.from({ length: count }, (_, i) => {
                const [x, y, z] = positions.subarray(3 * i);
                return { x, y, z, speed: Math.hypot(...velocities.subarray(3 * i, 3 * i + 3)) };
            });
        });
    }

    /** Lets the simulation run for a time on its own clock, however slow the frames are. */
    run(seconds) {
        return this.emitter.evaluate(async ({ app }, seconds) => {
            let elapsed = 0;
            await new Promise((resolve) => {
                const ticks = app.on('update', (dt) => {
                    elapsed += dt;
                    if (elapsed >= seconds) {
                        ticks.off();
                        resolve();
                    }
                });
            });
        }, seconds);
    }

    /** Where a point in the world is on the page. */
    locate({ x, y, z }) {
        return this.emitter.evaluate(
            ({ app, entity }, point) => {
                const onScreen = app.root.findComponent('camera').worldToScreen(
                    entity
                        .getPosition()
                        .clone()
                        .set(...point)
                );
                return [onScreen.x, onScreen.y];
            },
            [x, y, z]
        );
    }

    cameraPosition() {
        return this.emitter.evaluate(({ app }) => app.root.findByName('Camera').getPosition().toArray());
    }

    async drop(name, bytes) {
        const dataTransfer = await this.page.evaluateHandle(
            ([name, bytes]) => {
                const transfer = new DataTransfer();
                transfer.items.add(new File([Uint8Array.from(bytes)], name));
                return transfer;
            },
            [name, [...bytes]]
        );
        await this.page.dispatchEvent('canvas', 'drop', { dataTransfer });
    }
}
