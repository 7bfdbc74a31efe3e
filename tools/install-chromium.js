import { spawnSync } from 'node:child_process';

import { findChromium } from './chromium.js';

const run = (command) => spawnSync(command, { shell: true, stdio: 'inherit' });

if (!findChromium() && process.getuid?.() === 0) {
    run('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium');
}
if (!findChromium()) {
    run('npx playwright install chromium');
}
if (!findChromium()) {
    console.error('No Chromium could be installed. Install one, and put it on PATH or name it in CHROMIUM_PATH.');
    process.exit(1);
}
