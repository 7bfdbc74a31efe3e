import { defineConfig } from 'vitest/config';

import { wgsl } from './tools/shader-plugin/index.js';

export default defineConfig({
    plugins: [wgsl()],
    test: { include: ['test/unit/**/*.test.js'], testTimeout: 60_000 }
});
