import { expect, test } from '../support/fixtures.js';

test('a hot reload keeps the scripts working, with their values, listeners and references', async ({ run }) => {
    const found = await run(async (stage) => {
        const { app, gridwork } = stage;
        const reload = async (copy) => {
            Object.values(await import(`/dist/gridwork.mjs?copy=${copy}`)).forEach((type) => app.scripts.add(type));
            await new Promise((resolve) => setTimeout(resolve));
        };
        Object.values(gridwork).forEach((type) => app.scripts.add(type));
        stage.camera();
        stage.solid('plane', { name: 'Floor', scale: [10, 1, 10] });
        const collider = stage.collider();
        const emitter = stage.emitter({ onHit: 'stick', spreadAngle: 0 }, { position: [0, 1, 0], forward: [0, -1, 0] });
        const hidden = stage.emitter({}, { name: 'Hidden' });
        hidden.entity.enabled = false;
        const heard = [];
        emitter.on('disable', () => heard.push('disable'));
        await stage.fire(emitter, 10, 0.5, 30);

        await reload(1);
        await reload(2);
        const current = emitter.entity.script.gpuParticleEmitter;
        emitter.speed = 9;
        // Through the references from before the reloads.
        const heights = (await stage.fire(emitter, 100, 0.5, 30)).map(({ position }) => position[1]);
        const below = await stage.namesBelow(collider, [0]);
        const { bodies } = collider.stats;

        hidden.preset = 'snow';
        const presetValues = [hidden.drag > 0, hidden.lifetime];
        hidden.entity.enabled = true;
        const hiddenCount = (await stage.fire(hidden, 5, 0, 30)).length;
        stage.world.destroy();
        return {
            isNew: current.constructor !== emitter.constructor,
            values: [current.onHit, current.speed],
            landed: heights.filter((height) => Math.abs(height) < 1e-3).length,
            below,
            bodies,
            hiddenCount,
            presetValues,
            heard,
            passesLeft: app.root.findComponent('camera').beforePasses.length
        };
    });
    expect(found).toEqual({
        isNew: true,
        values: ['stick', 9],
        landed: 100,
        below: ['Floor'],
        bodies: 1,
        hiddenCount: 5,
        presetValues: [true, 1000],
        heard: ['disable'],
        passesLeft: 0
    });
});
