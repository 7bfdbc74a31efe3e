import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { chromium } from '@playwright/test';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome'];

const QUIET_FLAGS = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--no-first-run'
];

// With --enable-unsafe-webgpu alone, a software device dies at its first canvas frame.
const SOFTWARE_GPU_FLAGS = ['--use-vulkan=swiftshader', '--use-webgpu-adapter=swiftshader', '--use-angle=swiftshader'];

const HARDWARE_GPU_FLAGS = ['--enable-gpu', '--ignore-gpu-blocklist'];

/** The browser named by CHROMIUM_PATH, else one on PATH, else Playwright's; undefined if there is none. */
export function findChromium() {
    const folders = process.env.PATH.split(delimiter);
    const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
    return process.env.CHROMIUM_PATH ?? [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

/** Playwright launch options: SwiftShader, or the machine's own GPU when GRIDWORK_GPU is `hardware`. */
export function launchOptions() {
    const gpuFlags = process.env.GRIDWORK_GPU === 'hardware' ? HARDWARE_GPU_FLAGS : SOFTWARE_GPU_FLAGS;
    return {
        executablePath: findChromium(),
        args: ['--enable-unsafe-webgpu', '--enable-features=Vulkan', ...gpuFlags, ...QUIET_FLAGS]
    };
}
