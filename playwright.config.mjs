import { defineConfig } from '@playwright/test';

import { launchOptions } from './tools/chromium.js';

export default defineConfig({
    testDir: 'test/browser',
    forbidOnly: true,
    reporter: 'list',
    timeout: 120_000,
    workers: 2,
    use: { launchOptions: launchOptions() },
    projects: [{ name: 'webgpu' }, { name: 'webgl2' }]
});
