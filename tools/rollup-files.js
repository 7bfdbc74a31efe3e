import { readFileSync } from 'node:fs';

import { nodeResolve } from '@rollup/plugin-node-resolve';

const NOTICES = [
    `three.js, https://threejs.org\n\n${readFileSync('node_modules/three/LICENSE', 'utf8')}`,
    // three.js holds a copy of Earcut without its notice.
    readFileSync('tools/earcut-licence.txt', 'utf8')
];

/** three's prebuilt module announces itself on `window`, and would warn a page that has a three.js of its own. */
const threeFromSource = {
    name: 'three-from-source',
    resolveId(source, importer) {
        return source === 'three' ? this.resolve('three/src/Three.Core.js', importer) : null;
    }
};

/** The rollup configuration of the mesh file reader, which holds the few parts of three.js that it uses. */
export const files = {
    input: 'build/js/scripts/files/index.js',
    external: ['playcanvas'],
    plugins: [threeFromSource, nodeResolve()],
    treeshake: { moduleSideEffects: false },
    output: {
        file: 'dist/gridwork-files.mjs',
        banner: `/*! Includes:\n\n${NOTICES.join('\n')}*/\n\n/** @import { Entity } from 'playcanvas' */`
    }
};
