// Opens test/support/exam.html in Debian's Firefox and WebKitGTK: npm run test:browsers -- [firefox] [webkit]
// They come from the packages firefox-esr, webkit2gtk-driver, xvfb, xauth and libgl1-mesa-dri.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { machine, tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

import { serve } from './static-server.js';

const PATIENCE_MILLISECONDS = 480_000;

// Without names to look up, Firefox calls none of its own services.
const FIREFOX_PREFERENCES = { 'network.dns.disabled': true, 'webgl.force-enabled': true, 'dom.max_script_run_time': 0 };

const COMMANDS = {
    firefox: (profile) => ['firefox-esr', '--no-remote', '--profile', profile],
    webkit: () => [`/usr/lib/${machine()}-linux-gnu/webkit2gtk-4.1/MiniBrowser`]
};

async function tryBrowser(name, site) {
    const listener = createServer();
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    const profile = await mkdtemp(join(tmpdir(), 'gridwork-'));
    const lines = Object.entries(FIREFOX_PREFERENCES).map(([key, value]) => `user_pref("${key}", ${value});\n`);
    await writeFile(join(profile, 'user.js'), lines.join(''));

    const url = `${site}/test/support/exam.html?port=${listener.address().port}`;
    const browser = spawn('xvfb-run', ['--auto-servernum', ...COMMANDS[name](profile), url], {
        detached: true,
        stdio: 'ignore',
        env: { ...process.env, HOME: profile }
    });
    const stopped = once(browser, 'exit');
    const failure = (cause) => ({ mistakes: [`${name} ${cause}. Is it installed?`] });
    const report = await Promise.race([
        once(listener, 'request', { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) }).then(
            ([request]) => json(request),
            () => failure('did not answer')
        ),
        stopped.then(() => failure('stopped'))
    ]);
    if (browser.exitCode === null) {
        process.kill(-browser.pid);
        await stopped;
    }
    listener.close();
    listener.closeAllConnections();
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
    return report;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(COMMANDS);
const server = await serve({ '': fileURLToPath(new URL('..', import.meta.url)) });
for (const name of names) {
    const report = await tryBrowser(name, server.url);
    console.log(name, report);
    process.exitCode ||= Number(report.mistakes.length > 0);
}
server.close();
