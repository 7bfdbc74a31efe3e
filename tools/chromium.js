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

const WEBGPU_FLAGS = ['--enable-unsafe-webgpu', '--enable-features=Vulkan'];
const SYSTEM_GPU_FLAGS = ['--enable-gpu', '--ignore-gpu-blocklist'];

/** The flags for each value of GRIDWORK_GPU. */
const GPU_FLAGS = {
    // With the WebGPU flags alone, a software device dies at its first canvas frame.
    swiftshader: [
        ...WEBGPU_FLAGS,
        '--use-vulkan=swiftshader',
        '--use-webgpu-adapter=swiftshader',
        '--use-angle=swiftshader'
    ],
    llvmpipe: [...SYSTEM_GPU_FLAGS, '--use-angle=gl-egl'],
    hardware: [...WEBGPU_FLAGS, ...SYSTEM_GPU_FLAGS]
};

export const GPU = process.env.GRIDWORK_GPU ?? 'swiftshader';

/** The browser named by CHROMIUM_PATH, else one on PATH, else Playwright's; undefined if there is none. */
export function findChromium() {
    const folders = process.env.PATH.split(delimiter);
    const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
    return process.env.CHROMIUM_PATH ?? [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

/** Playwright launch options for the driver that GRIDWORK_GPU names. Mesa's llvmpipe gives WebGL2 only. */
export function launchOptions() {
    if (!(GPU in GPU_FLAGS)) {
        throw new Error(`GRIDWORK_GPU is "${GPU}". Set it to one of: ${Object.keys(GPU_FLAGS).join(', ')}.`);
    }
    return {
        executablePath: findChromium(),
        args: [...GPU_FLAGS[GPU], ...QUIET_FLAGS],
        env: { ...process.env, ...(GPU === 'llvmpipe' && { LIBGL_ALWAYS_SOFTWARE: '1', GALLIUM_DRIVER: 'llvmpipe' }) }
    };
}
