import { readFileSync } from 'node:fs';

import { expect, test } from '../support/light-fixtures.js';
import { WORKING } from '../support/workshop-results.js';

// A unit test keeps these snapshots of the schema current, so a new attribute is tried without being named here.
const schemaOf = (name) => JSON.parse(readFileSync(new URL(`../unit/__snapshots__/${name}.json`, import.meta.url)));

const RUNS = [
    { seed: 1, every: false, tag: '' },
    { seed: 2, every: true, tag: ' @full' }
];

for (const options of RUNS) {
    const title = `seed ${options.seed}${options.tag}`;

    for (const name of ['gridCollider', 'gpuParticleEmitter', 'dockingAnalyzer', 'lbmLightVolume']) {
        test(`a bad value of any attribute of ${name} gets one message and no NaN, ${title}`, async ({ run }) => {
            test.setTimeout(400_000);
            const attributes = schemaOf(name);
            const { tried, faults } = await run(
                async (stage, _, [url, ...rest]) => (await import(url)).tryBadValues(stage, ...rest),
                ['/test/support/bad-values.js', name, attributes, options]
            );
            expect(faults).toEqual([]);
            expect(tried).toBeGreaterThanOrEqual(Object.keys(attributes).length);
        });
    }

    test(`damaged meshes and transforms get at most one message from each component, ${title}`, async ({ run }) => {
        test.setTimeout(400_000);
        const { faults, speakers, mended } = await run(
            async (stage, _, [url, settings]) => (await import(url)).tryBadScenes(stage, settings),
            ['/test/support/bad-scenes.js', options]
        );
        expect(faults).toEqual([]);
        expect(speakers).toEqual(['DockingAnalyzer', 'GridCollider', 'LbmLightVolume']);
        expect(mended).toEqual(WORKING);
    });
}
