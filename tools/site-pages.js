import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export const SITE = 'build/site';

const HEAD = `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<link rel="icon" href="data:," />`;

/** The files in the site's lib/ that pages import, by the names under which they do, each with its source. */
export const MODULES = {
    playcanvas: ['playcanvas.mjs', 'node_modules/playcanvas/build/playcanvas.min.mjs'],
    'playcanvas-gridwork': ['gridwork.mjs', 'dist/gridwork.mjs'],
    'playcanvas-gridwork/files': ['gridwork-files.mjs', 'dist/gridwork-files.mjs'],
    'playcanvas-gridwork/ui': ['gridwork-ui.mjs', 'dist/gridwork-ui.mjs'],
    three: ['three.module.js', 'node_modules/three/build/three.module.js'],
    'three/tsl': ['three.tsl.js', 'node_modules/three/build/three.tsl.js'],
    'three/webgpu': ['three.webgpu.js', 'node_modules/three/build/three.webgpu.js']
};

/** Writes a page of the site: the head and the import map that all share, and then what is its own. */
export async function writePage(folder, own) {
    const lib = `./${'../'.repeat(folder.split('/').filter(Boolean).length)}lib`;
    const imports = Object.fromEntries(Object.entries(MODULES).map(([name, [file]]) => [name, `${lib}/${file}`]));
    const path = join(SITE, folder, 'index.html');
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `${HEAD}\n<script type="importmap">${JSON.stringify({ imports })}</script>\n${own}`);
}
