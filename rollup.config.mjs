import { nodeResolve } from '@rollup/plugin-node-resolve';

import { benchmark } from './tools/rollup-benchmark.js';
import { extension, ui } from './tools/rollup-editor.js';
import { files } from './tools/rollup-files.js';
import { samples } from './tools/rollup-samples.js';
import { shadersFirst, wgsl } from './tools/shader-plugin/index.js';

// The input is tsc's ES2022 output: the Editor's parser finds no scripts in an esbuild bundle.
const scripts = {
    external: ['playcanvas'],
    plugins: [nodeResolve(), wgsl(), shadersFirst('shaders')]
};

const bundles = [
    {
        ...scripts,
        input: 'build/js/scripts/index.js',
        // Tree-shaking would drop the unused keys of an @enum, and with them entries of the Editor's dropdowns.
        treeshake: false,
        output: {
            file: 'dist/gridwork.mjs',
            // tsc erases type-only imports, which the Editor's parser needs.
            banner: "/** @import { Asset, Entity } from 'playcanvas' */"
        }
    },
    files,
    ui,
    extension
];

const internals = { ...scripts, input: 'test/support/internals.js', output: { file: 'build/internals.mjs' } };

export default ({ configBundlesOnly }) => (configBundlesOnly ? bundles : [...bundles, internals, samples, benchmark]);
