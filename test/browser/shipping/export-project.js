import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';

import { build } from 'vite';

import { parseAttributeSchema } from '../../../tools/attribute-schema.js';

const BUNDLES = ['gridwork.mjs', 'gridwork-files.mjs', 'gridwork-ui.mjs'];
const SCENE_FILE = '1000.json';

const PAGE = `<!doctype html>
<meta charset="utf-8" />
<title>A published build</title>
<link rel="icon" href="data:," />
<script type="importmap">{ "imports": { "playcanvas": "./js/playcanvas.mjs" } }</script>
<canvas width="64" height="64"></canvas>
<script type="module" src="js/index.mjs"></script>`;

const BOOT = `import { Application, createGraphicsDevice } from 'playcanvas';
const canvas = document.querySelector('canvas');
const graphicsDevice = await createGraphicsDevice(canvas, { deviceTypes: [location.hash.slice(1)] });
const app = new Application(canvas, { graphicsDevice });
const step = (start) => new Promise((resolve, reject) => start((error) => (error ? reject(error) : resolve())));
await step((done) => app.configure('config.json', done));
await step((done) => app.preload(done));
await step((done) => app.scenes.loadScene('${SCENE_FILE}', done));
app.start();
window.app = app;`;

/**
 * Writes a project as the Editor exports one: its scripts bundled and minified again into one module, with class fields
 * transpiled, and their attributes as the Editor's parser reads them.
 *
 * @param {string} folder - Where to write it.
 * @param {object[]} entities - `{ name, parent, components, scripts, ... }`, the root first. Names serve as ids.
 * @param {object[]} assets - Any besides the scripts, each with its `text`.
 */
export async function exportProject(folder, entities, assets) {
    await mkdir(join(folder, 'files'), { recursive: true });
    await bundleScripts(folder);
    const schemas = await Promise.all(
        BUNDLES.map(async (name) => parseAttributeSchema(await readFile(`dist/${name}`, 'utf8')))
    );
    const schema = Object.assign({}, ...schemas);
    const scripts = mapValues(schema, (attributes) => ({ attributesOrder: Object.keys(attributes), attributes }));
    // The engine finds the attributes of a module on the asset that has its file's name.
    const bundle = { id: 1, name: 'esm.mjs', type: 'script', file: { url: 'js/esm.mjs' }, data: { scripts } };
    const all = [bundle, ...assets.map(({ text: _, ...asset }) => asset)];
    const config = {
        application_properties: { scripts: [bundle.id], libraries: [], width: 64, height: 64 },
        scenes: [{ name: 'Scene', url: SCENE_FILE }],
        assets: Object.fromEntries(all.map((asset) => [asset.id, { preload: true, tags: [], ...asset }]))
    };

    const files = {
        'index.html': PAGE,
        'js/index.mjs': BOOT,
        'config.json': JSON.stringify(config),
        [SCENE_FILE]: JSON.stringify(saveScene(entities, schema)),
        ...Object.fromEntries(assets.map(({ file, text }) => [file.url, text]))
    };
    await Promise.all(Object.entries(files).map(([name, text]) => writeFile(join(folder, name), text)));
    await cp('node_modules/playcanvas/build/playcanvas.min.mjs', join(folder, 'js/playcanvas.mjs'));
}

async function bundleScripts(folder) {
    const entry = join(folder, 'files', 'entry.mjs');
    await writeFile(entry, BUNDLES.map((name) => `export * from ${JSON.stringify(resolve('dist', name))};`).join('\n'));
    await build({
        configFile: false,
        logLevel: 'error',
        build: {
            outDir: join(folder, 'js'),
            target: 'es2020',
            lib: { entry, formats: ['es'], fileName: () => 'esm.mjs' },
            rollupOptions: { external: ['playcanvas'], output: { minify: true } }
        }
    });
}

const mapValues = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

/** The Editor saves every attribute, the untouched ones too. */
function savedDefault({ array, default: value, schema, type }) {
    if (schema && !array) {
        return Object.fromEntries(schema.map((member) => [member.name, savedDefault(member)]));
    }
    return type === 'curve' && value ? { type: 1, keys: value } : (value ?? (array ? [] : null));
}

function saveScene(entities, schema) {
    const saved = entities.map(({ scripts = {}, components = {}, ...entity }) => ({
        resource_id: entity.name,
        parent: null,
        enabled: true,
        position: [0, 0, 0],
        rotation: [0, 0, 0],
        scale: [1, 1, 1],
        children: entities.filter(({ parent }) => parent === entity.name).map(({ name }) => name),
        ...entity,
        components: {
            ...components,
            script: {
                enabled: true,
                order: Object.keys(scripts),
                scripts: mapValues(scripts, (values, name) => ({
                    enabled: true,
                    attributes: { ...mapValues(schema[name], savedDefault), ...values }
                }))
            }
        }
    }));
    const render = { global_ambient: [0, 0, 0], fog: 'none', fog_color: [0, 0, 0], exposure: 1 };
    return {
        settings: { physics: { gravity: [0, -9.8, 0] }, render },
        entities: Object.fromEntries(saved.map((entity) => [entity.name, entity]))
    };
}
