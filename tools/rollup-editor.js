import { readFileSync } from 'node:fs';

import { nodeResolve } from '@rollup/plugin-node-resolve';

import { readAttributeSchema } from './attribute-schema.js';

const BUNDLES = ['gridwork.mjs', 'gridwork-files.mjs', 'gridwork-ui.mjs'];

let schema;

/** The attributes of the components, as the Editor's parser reads them from the bundles that are built first. */
const componentSchema = () => (schema ??= readAttributeSchema('dist/gridwork.mjs', 'dist/gridwork-files.mjs'));

/** Modules whose default export is worked out during the build. `editor/modules.d.ts` has their types. */
const generated = (values) => ({
    name: 'generated',
    resolveId: (id) => (id in values ? id : null),
    load: async (id) => (id in values ? `export default ${JSON.stringify(await values[id]())};` : null)
});

/** The rollup configuration of the inspector and the panels. */
export const ui = {
    input: 'build/js/editor/index.js',
    external: ['playcanvas'],
    plugins: [generated({ 'gridwork:schema': componentSchema }), nodeResolve()],
    output: { file: 'dist/gridwork-ui.mjs' }
};

const USERSCRIPT_HEADER = `// ==UserScript==
// @name        Gridwork
// @namespace   playcanvas-gridwork
// @version     ${JSON.parse(readFileSync('package.json', 'utf8')).version}
// @description Installs, adds and previews Gridwork's components in the PlayCanvas Editor.
// @match       https://playcanvas.com/editor/scene/*
// @grant       none
// ==/UserScript==
`;

// The engine's classes are extended as the bundle loads, so all of it has to wait for the Editor.
const WHEN_EDITOR_IS_READY = `(function start() {
if (!globalThis.editor?.api?.globals?.entities?.root || !editor.call('viewport:app')) return setTimeout(start, 250);`;

const readBundles = () => Object.fromEntries(BUNDLES.map((name) => [name, readFileSync(`dist/${name}`, 'utf8')]));

/** The previews run the very bundles that are installed. */
const builtBundles = {
    name: 'built-bundles',
    resolveId: (id) =>
        ({ 'playcanvas-gridwork': 'dist/gridwork.mjs', 'playcanvas-gridwork/files': 'dist/gridwork-files.mjs' })[id]
};

/** The rollup configuration of the Editor extension, which takes the engine and PCUI from the Editor's page. */
export const extension = {
    input: 'build/js/editor/extension/index.js',
    external: ['playcanvas', '@playcanvas/pcui'],
    plugins: [generated({ 'gridwork:schema': componentSchema, 'gridwork:bundles': readBundles }), builtBundles],
    // Shaking these large bundles takes seconds, and would drop next to nothing.
    treeshake: false,
    output: {
        file: 'dist/gridwork-editor.user.js',
        format: 'iife',
        indent: false,
        globals: { playcanvas: 'pc', '@playcanvas/pcui': 'pcui' },
        banner: `${USERSCRIPT_HEADER}\n${WHEN_EDITOR_IS_READY}`,
        footer: '})();'
    }
};
