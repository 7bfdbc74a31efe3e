import playcanvas from '@playcanvas/eslint-config/typescript';
import globals from 'globals';

const FEATURES = ['scripts/particles', 'scripts/docking', 'scripts/light', 'scripts/files'];

/** From the top down. A folder may import only from the rows below its own. */
const LAYERS = [
    ['samples'],
    ['editor'],
    FEATURES,
    ['scripts/grid', 'scripts/shading'],
    ['scripts/geometry', 'scripts/gpu']
];

const zones = LAYERS.flatMap((row, depth) =>
    row.map((folder) => ({
        target: folder,
        from: [
            ...LAYERS.slice(0, depth + 1)
                .flat()
                .filter((other) => other !== folder),
            ...(folder.startsWith('scripts') ? ['scripts/index.ts'] : []),
            'test',
            'tools'
        ],
        message: 'Imports go one way: see docs/architecture.md.'
    }))
);

export default [
    { ignores: ['build', 'dist', 'test-results', 'package-lock.json'] },
    ...playcanvas,
    {
        files: ['**/*.ts'],
        rules: {
            '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
            '@typescript-eslint/no-non-null-assertion': 'error',
            'import-x/no-unresolved': ['error', { ignore: ['^gridwork:'] }],
            'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }]
        }
    },
    {
        files: ['test/**'],
        languageOptions: { globals: globals.browser },
        // Tests import what the build writes, and linting needs no build.
        rules: { 'import-x/no-unresolved': ['error', { ignore: ['/(build|dist)/', '^playcanvas-gridwork'] }] }
    }
];
