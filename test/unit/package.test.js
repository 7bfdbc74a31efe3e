import { nodeResolve } from '@rollup/plugin-node-resolve';
import { rollup } from 'rollup';
import { build } from 'vite';
import { describe, expect, test } from 'vitest';

import * as gridwork from '../../dist/gridwork.mjs';

/** What only one component's code and shaders hold. Particles need the collider's scene, but not its script. */
const MARKS = {
    GridCollider: ['gridCollider'],
    GpuParticleEmitter: ['gpuParticleEmitter', 'particlesPerSecond'],
    DockingAnalyzer: ['dockingAnalyzer', 'perforating'],
    LbmLightVolume: ['lbmLightVolume']
};

const entry = (name) => ({
    name: 'entry',
    resolveId: (id) => (id.endsWith('entry.js') ? 'entry.js' : null),
    load: (id) => (id === 'entry.js' ? `export { ${name} } from '${process.cwd()}/dist/gridwork.mjs';` : null)
});

const BUNDLERS = {
    async rollup(name) {
        const bundle = await rollup({
            input: 'entry.js',
            external: ['playcanvas'],
            plugins: [entry(name), nodeResolve()]
        });
        return (await bundle.generate({})).output[0].code;
    },
    async vite(name) {
        const [{ output }] = await build({
            configFile: false,
            logLevel: 'silent',
            plugins: [entry(name)],
            build: {
                write: false,
                lib: { entry: 'entry.js', formats: ['es'] },
                rollupOptions: { external: ['playcanvas'] }
            }
        });
        return output[0].code;
    }
};

describe.each(Object.keys(BUNDLERS))('%s', (bundler) => {
    test.each(Object.keys(gridwork))('bundles %s without the other components', async (name) => {
        const code = (await BUNDLERS[bundler](name)).replace(/\/\*\*[\s\S]*?\*\//g, '');
        expect(
            Object.values(MARKS)
                .flat()
                .filter((mark) => code.includes(mark))
        ).toEqual(MARKS[name]);
    });
});

test.each(['gridwork.mjs', 'gridwork-files.mjs', 'gridwork-ui.mjs'])(
    'Node imports %s, which exports nothing that the engine cannot load',
    async (file) => {
        const values = Object.values(await import(new URL(`../../dist/${file}`, import.meta.url).href));
        expect(values.length).toBeGreaterThan(0);
        expect(values.filter((value) => value === null || value === undefined)).toEqual([]);
    }
);
