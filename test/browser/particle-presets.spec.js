import { readFileSync } from 'node:fs';

import { expect, test } from '../support/fixtures.js';

const SCHEMA = JSON.parse(readFileSync('test/unit/__snapshots__/gpuParticleEmitter.json', 'utf8'));
const PRESETS = SCHEMA.preset.enum.flatMap(Object.values).slice(1);

test('each preset, untouched, is drawn in its own colours and goes its own way', async ({ run }) => {
    const seen = await run(async (stage, presets) => {
        stage.camera({ position: [3, 0, -0.5], angles: [0, 90, 0] });
        const seen = {};
        for (const preset of presets) {
            const emitter = stage.script(stage.entity(), stage.gridwork.GpuParticleEmitter, { preset });
            emitter.step(0.7);
            const { data } = stage.capture();
            const { count, positions } = await emitter.readParticles();
            const sum = (values, stride, at) =>
                values.reduce((total, value, i) => total + (i % stride === at ? value : 0), 0);
            seen[preset] = {
                warmth: sum(data, 4, 0) / sum(data, 4, 2),
                lit: stage.litArea().pixels,
                up: sum(positions, 3, 1) / count,
                ahead: -sum(positions, 3, 2) / count
            };
            emitter.entity.destroy();
        }
        return seen;
    }, PRESETS);
    const those = (passes) => PRESETS.filter((preset) => passes(seen[preset]));
    expect(those(({ lit }) => lit > 20)).toEqual(['foam', 'water', 'sparks', 'paint', 'smoke', 'fire', 'rain', 'snow']);
    expect(those(({ warmth }) => warmth > 1.5)).toEqual(['sparks', 'paint', 'fire']);
    expect(those(({ up }) => up > 0)).toEqual(['smoke', 'fire']);
    expect(those(({ ahead }) => ahead > 0.5)).toEqual(['foam', 'water', 'sparks', 'paint']);
    expect(those(({ up }) => up < -2)).toEqual(['rain', 'snow']);
});

test('a preset overrides nothing that code has set, in any order, even to its default', async ({ run }) => {
    const { made, fallen, switched, cleared, other } = await run(async (stage) => {
        const make = (properties) => stage.script(stage.entity(), stage.gridwork.GpuParticleEmitter, properties);
        const read = ({ lifetime, drag, speed, gravity, sprite }) => ({
            lifetime,
            drag,
            speed,
            gravity: gravity.y,
            sprite
        });
        const gravity = new stage.pc.Vec3(0, -9.81, 0);
        const emitter = make({
            lifetime: 4,
            preset: 'smoke',
            drag: 0,
            gravity,
            turbulence: 0,
            speed: 0,
            particlesPerSecond: 0
        });
        const made = read(emitter);
        const [{ velocity }] = await stage.fire(emitter, 1, 0.5, 10);

        const edited = make({});
        edited.gravity.y = -1;
        edited.preset = 'fire';
        edited.speed *= 1;
        edited.color.g = 0.25;
        edited.preset = 'snow';
        const switched = { ...read(edited), green: edited.color.g };
        edited.preset = 'none';
        return { made, fallen: velocity[1], switched, cleared: read(edited), other: make({ preset: 'fire' }).color.g };
    });
    expect(made).toEqual({ lifetime: 4, drag: 0, speed: 0, gravity: -9.81, sprite: 'cloud' });
    expect(fallen).toBeCloseTo(-9.81 / 2, 4);
    expect(switched).toEqual({ lifetime: 10, drag: 3, speed: 0.05, gravity: -1, sprite: 'glow', green: 0.25 });
    expect(cleared).toEqual({ lifetime: 4, drag: 0, speed: 0.05, gravity: -1, sprite: 'droplet' });
    expect(other).toBe(1);
});

test('in a scene from the Editor, a preset fills in the defaults, but not edits or kept defaults', async ({ run }) => {
    const { plain, fire, byCode, partial } = await run(async (stage, schema) => {
        const { app, gridwork } = stage;
        const easel = stage.easel();
        app.scripts.add(gridwork.GpuParticleEmitter);
        app.scripts.addSchema('gpuParticleEmitter', { attributes: schema });
        const untouched = ({ type, color, array, default: value }) =>
            type === 'curve'
                ? {
                      type: 2,
                      keys: color
                          ? [
                                [0, 0],
                                [0, 0],
                                [0, 0]
                            ]
                          : [0, 0]
                  }
                : array
                  ? []
                  : value;
        const saved = Object.fromEntries(Object.entries(schema).map(([name, it]) => [name, untouched(it)]));
        const load = (attributes) => {
            const scripts = { gpuParticleEmitter: { enabled: true, attributes } };
            const entity = stage.entity();
            entity.enabled = false;
            entity.addComponent('script', { order: ['gpuParticleEmitter'], scripts });
            entity.enabled = true;
            return entity.script.gpuParticleEmitter;
        };
        const read = ({ lifetime, drag, speed, gravity, color, alphaGraph }) => [
            lifetime,
            drag,
            speed,
            gravity.y,
            color.r,
            alphaGraph.keys.length
        ];
        load({ ...saved, particleSize: 1 }).burst(1);
        return {
            plain: easel.centre[2],
            fire: read(load({ ...saved, preset: 'fire', speed: 2, keepDefaults: ['drag'] })),
            byCode: read(stage.script(stage.entity(), gridwork.GpuParticleEmitter, { preset: 'fire' })),
            partial: load({ preset: 'fire', lifetime: 4 }).lifetime
        };
    }, SCHEMA);
    expect(plain).toBeGreaterThan(150);
    expect(fire).toEqual([byCode[0], 0, 2, ...byCode.slice(3)]);
    expect(byCode[0]).not.toBe(4);
    expect(partial).toBe(4);
});

test('after a hot reload, a preset still tells what was set from what it supplied', async ({ run }) => {
    const values = await run(async (stage) => {
        const entity = stage.entity();
        stage.app.scripts.add(stage.gridwork.GpuParticleEmitter);
        await new Promise((resolve) => setTimeout(resolve));
        stage.script(entity, stage.gridwork.GpuParticleEmitter, { preset: 'smoke', drag: 0 });
        const { GpuParticleEmitter } = await import('/dist/gridwork.mjs?reloaded');
        stage.app.scripts.add(GpuParticleEmitter);
        await new Promise((resolve) => setTimeout(resolve));
        const emitter = entity.script.gpuParticleEmitter;
        const kept = emitter.lifetime;
        emitter.preset = 'snow';
        return [emitter instanceof GpuParticleEmitter, kept, emitter.lifetime, emitter.drag, emitter.gravity.y];
    });
    expect(values).toEqual([true, 6, 10, 0, -2.7]);
});
