import { existsSync, readdirSync } from 'node:fs';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export const SITE = 'build/site';
export const SAMPLES = readdirSync('samples').filter((name) => existsSync(`samples/${name}/main.ts`));
const DECODERS = 'node_modules/three/examples/jsm/libs';

/** Everything that the pages fetch besides their own code, so that the site needs no other server. */
const LIBRARIES = {
    'playcanvas.mjs': 'node_modules/playcanvas/build/playcanvas.min.mjs',
    'gridwork.mjs': 'dist/gridwork.mjs',
    'gridwork-files.mjs': 'dist/gridwork-files.mjs',
    'gridwork-ui.mjs': 'dist/gridwork-ui.mjs',
    'draco.js': `${DECODERS}/draco/gltf/draco_wasm_wrapper.js`,
    'draco.wasm': `${DECODERS}/draco/gltf/draco_decoder.wasm`,
    'meshopt.mjs': `${DECODERS}/meshopt_decoder.module.js`
};

/** A sample's card in the gallery, from the title and the description of its page. */
async function cardOf(name) {
    const page = await readFile(`samples/${name}/index.html`, 'utf8');
    const [, title] = /<title>(.*?)(?: · Gridwork)?<\/title>/.exec(page);
    const [, description = ''] = /name="description"\s+content="([^"]*)"/.exec(page) ?? [];
    return `<a href="${name}/"><img src="${name}/picture.jpg" alt="" /><h2>${title}</h2><p>${description}</p></a>`;
}

async function writeGallery() {
    const cards = await Promise.all(SAMPLES.map(cardOf));
    const page = await readFile('samples/index.html', 'utf8');
    await writeFile(
        join(SITE, 'index.html'),
        page.replace('<!-- cards -->', () => cards.join('\n'))
    );
}

async function assembleSite() {
    await cp('samples', SITE, { recursive: true, filter: (path) => !path.endsWith('.ts') });
    await writeGallery();
    await Promise.all(Object.entries(LIBRARIES).map(([name, source]) => cp(source, join(SITE, 'lib', name))));
}

/** The rollup configuration of the samples' site. It copies the bundles in dist/, so it must come after theirs. */
export const samples = {
    input: Object.fromEntries(SAMPLES.map((name) => [`${name}/main`, `build/js/samples/${name}/main.js`])),
    // Each page's import map resolves these, so the samples run the very files that users get.
    external: ['playcanvas', 'playcanvas-gridwork', 'playcanvas-gridwork/files', 'playcanvas-gridwork/ui'],
    output: { dir: SITE, entryFileNames: '[name].mjs' },
    plugins: [{ name: 'assemble-site', writeBundle: assembleSite }]
};
