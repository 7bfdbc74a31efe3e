import type { Script } from 'playcanvas';

type Fields = Record<string, unknown>;

/** The engine's private tables of listeners. */
const LISTENERS = ['_callbacks', '_callbackActive'];

/**
 * Makes a reloaded script stand in for the old one. The engine gives it only the values saved in the scene, and leaves
 * other scripts holding, and listening to, the old one.
 *
 * @param keep - Picks out the fields that the new script keeps as its own.
 */
export function inherit(script: Script, old: Script, keep: (value: unknown) => boolean): void {
    const [fresh, stale] = [script, old] as unknown as Fields[];
    const fields = Object.keys(fresh).filter((name) => !name.startsWith('_') && name in stale);

    // `_enabled` too, since the engine switches the script off for good if its entity is disabled just now.
    for (const name of [...fields, ...LISTENERS, '_enabled']) {
        if (!keep(fresh[name])) {
            fresh[name] = stale[name];
        }
    }
    for (const name of [...fields, 'enabled']) {
        Object.defineProperty(old, name, {
            configurable: true,
            get: () => fresh[name],
            set: (value) => (fresh[name] = value)
        });
    }
}
