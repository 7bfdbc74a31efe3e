import bundles from 'gridwork:bundles';

import { editor } from './editor-api.js';
import type { EditorAsset } from './editor-api.js';

export const COMPONENTS = 'gridwork.mjs';
export const FILES = 'gridwork-files.mjs';
export const UI = 'gridwork-ui.mjs';

function findBundle(filename: string): EditorAsset | null {
    return editor.api.globals.assets.findOne(
        (asset) => asset.get('type') === 'script' && asset.get('name') === filename
    );
}

/**
 * Uploads a bundle, and updates the others that the project has, so that all are of one version.
 *
 * @returns The names of the files that were written.
 */
export async function install(filename: string): Promise<string[]> {
    const filenames = Object.keys(bundles).filter((name) => name === filename || findBundle(name));
    await Promise.all(filenames.map(upload));
    return filenames;
}

/** Installs a bundle unless the project has it. */
export async function requireBundle(filename: string): Promise<void> {
    if (!findBundle(filename)) {
        await upload(filename);
    }
}

async function upload(filename: string): Promise<void> {
    const { assets } = editor.api.globals;
    const text = bundles[filename];
    const existing = findBundle(filename);
    if (!existing) {
        await assets.createScript({ filename, text });
        return;
    }
    // In place, since scenes and the script order refer to the asset by its id.
    const file = new Blob([text], { type: 'text/javascript' });
    await assets.upload({ id: existing.get('id') as number, type: 'script', filename, file });
    await new Promise<void>((resolve, reject) => {
        editor.call('scripts:parse', existing.observer, (error: unknown) => (error ? reject(error) : resolve()));
    });
}
