import { nodeResolve } from '@rollup/plugin-node-resolve';

import { readAttributeSchema } from './attribute-schema.js';

let schema;

/** The attributes of the components, as the Editor's parser reads them from the bundles that are built first. */
export const componentSchema = () => (schema ??= readAttributeSchema('dist/gridwork.mjs', 'dist/gridwork-files.mjs'));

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
