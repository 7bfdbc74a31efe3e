import { execFile } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

import { expect, test } from '@playwright/test';
import { build } from 'vite';

import { serve } from '../../tools/static-server.js';

import { watchForProblems } from './sample-support/site-test.js';
import { expectFourComponents } from './shipping/four-components.js';

const BACK_ENDS = ['webgpu', 'webgl2'];
const COMPANIONS = ['playcanvas', '@playcanvas/pcui', '@playcanvas/react', 'react', 'react-dom', 'sync-ammo'];

const run = async (cwd, command, ...args) => (await promisify(execFile)(command, args, { cwd })).stdout.trim();

/** A git repository of the files as they are now, with nothing built. */
async function copySources(folder) {
    const files = await run('.', 'git', 'ls-files', '--cached', '--others', '--exclude-standard');
    const deleted = (await run('.', 'git', 'ls-files', '--deleted')).split('\n');
    const present = files.split('\n').filter((file) => !deleted.includes(file));
    await Promise.all(present.map((file) => cp(file, join(folder, file))));
    await run(folder, 'git', 'init');
    await run(folder, 'git', 'add', '.');
    await run(folder, 'git', '-c', 'user.name=Test', '-c', 'user.email=', 'commit', '--no-gpg-sign', '-m', 'Sources');
}

/** What `npm install` is given. */
const SOURCES = {
    async 'npm pack'(folder) {
        await symlink(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
        return join(folder, (await run(folder, 'npm', 'pack', '--silent')).split('\n').at(-1));
    },
    'a git URL': (folder) => `git+${pathToFileURL(folder)}`
};

/** Makes a new project that depends on the package, checks its types, and builds it for production. */
async function buildApp(folder, source, pages) {
    const { packages } = JSON.parse(await readFile('package-lock.json', 'utf8'));
    const companions = COMPANIONS.map((name) => `${name}@${packages[`node_modules/${name}`].version}`);
    await cp('test/browser/shipping/consumer', folder, { recursive: true });
    await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
    await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source, ...companions);

    const names = "console.log(Object.keys(await import('playcanvas-gridwork')).join())";
    expect(await run(folder, 'node', '--input-type=module', '--eval', names)).toBe(
        'DockingAnalyzer,GpuParticleEmitter,GridCollider,LbmLightVolume'
    );
    const tsc = [resolve('node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--skipLibCheck'];
    await run(folder, 'node', ...tsc, '--module', 'nodenext', 'engine.ts').catch(({ stdout }) =>
        expect(stdout).toBe('')
    );

    const input = pages.map((page) => join(folder, page));
    await build({ root: folder, configFile: false, logLevel: 'error', build: { rollupOptions: { input } } });
}

for (const [name, sourceIn] of Object.entries(SOURCES)) {
    const pages = name === 'npm pack' ? ['engine.html', 'react.html'] : ['engine.html'];

    test(`installed from ${name}, the four components run in ${pages.join(' and ')} @full`, async ({ browser }) => {
        test.skip(test.info().project.name !== BACK_ENDS[0], 'One install serves both back ends.');
        test.setTimeout(600_000);
        const folder = await mkdtemp(join(tmpdir(), 'gridwork-'));
        const server = await serve({ '': join(folder, 'app', 'dist') });
        try {
            await copySources(join(folder, 'gridwork'));
            await buildApp(join(folder, 'app'), await sourceIn(join(folder, 'gridwork')), pages);
            for (const [file, backEnd] of pages.flatMap((file) => BACK_ENDS.map((backEnd) => [file, backEnd]))) {
                const page = await browser.newPage();
                const problems = watchForProblems(page, server.url);
                await page.goto(`${server.url}/${file}#${backEnd}`);
                await expectFourComponents(page, backEnd);
                expect(problems).toEqual([]);
                await page.close();
            }
        } finally {
            server.close();
            await rm(folder, { recursive: true });
        }
    });
}
