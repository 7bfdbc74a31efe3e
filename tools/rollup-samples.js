import { existsSync, readdirSync } from 'node:fs';
import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { MODULES, SITE, writePage } from './site-pages.js';

export const SAMPLES = readdirSync('samples').filter((name) => existsSync(`samples/${name}/main.ts`));
const DECODERS = 'node_modules/three/examples/jsm/libs';

/** Everything that the pages fetch besides their own code, so that the site needs no other server. */
const LIBRARIES = [
    ...Object.values(MODULES),
    ...['three.core.js', 'three.nodes.js'].map((name) => [name, `node_modules/three/build/${name}`]),
    ['draco.js', `${DECODERS}/draco/gltf/draco_wasm_wrapper.js`],
    ['draco.wasm', `${DECODERS}/draco/gltf/draco_decoder.wasm`],
    ['meshopt.mjs', `${DECODERS}/meshopt_decoder.module.js`],
    ...['playcanvas', 'three', 'three-mesh-bvh'].map((name) => [`${name}.txt`, `node_modules/${name}/LICENSE`])
];

const SAMPLE_HEAD = `<link rel="stylesheet" href="../common/sample.css" />
<script type="module" src="main.mjs"></script>
`;

/** Writes a sample's page, and gives its card in the gallery, from the page's title and description. */
async function writeSample(name) {
    const page = await readFile(`samples/${name}/index.html`, 'utf8');
    await writePage(name, SAMPLE_HEAD + page);
    const [, title] = /<title>(.*?)(?: · Gridwork)?<\/title>/.exec(page);
    const [, description = ''] = /name="description"\s+content="([^"]*)"/.exec(page) ?? [];
    return `<a href="${name}/"><img src="${name}/picture.jpg" alt="" /><h2>${title}</h2><p>${description}</p></a>`;
}

async function assembleSite() {
    await cp('samples', SITE, { recursive: true, filter: (path) => !/\.(?:ts|html)$/.test(path) });
    await Promise.all(LIBRARIES.map(([name, source]) => cp(source, join(SITE, 'lib', name))));
    const cards = await Promise.all(SAMPLES.map(writeSample));
    const gallery = await readFile('samples/index.html', 'utf8');
    await writePage(
        '',
        gallery.replace('<!-- cards -->', () => cards.join('\n'))
    );
}

/** The rollup configuration of the samples' site. It copies the bundles in dist/, so it must come after theirs. */
export const samples = {
    input: Object.fromEntries(SAMPLES.map((name) => [`${name}/main`, `build/js/samples/${name}/main.js`])),
    // Each page's import map resolves these, so the samples run the very files that users get.
    external: Object.keys(MODULES),
    output: { dir: SITE, entryFileNames: '[name].mjs', chunkFileNames: 'common/[name].mjs' },
    plugins: [{ name: 'assemble-site', writeBundle: assembleSite }]
};
