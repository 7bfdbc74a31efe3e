import { Color, Curve, CurveSet, Vec3 } from 'playcanvas';
import type { Script } from 'playcanvas';

import { PRESET_NAMES, presetValues } from './presets.js';
import { isBlankGraph } from './read-look.js';

type Values = Record<string, unknown>;

interface PresetHost extends Script {
    readonly keepDefaults: readonly string[];
    readonly assigned: Set<string>;
}

function copyOf(value: unknown): unknown {
    return value instanceof Vec3 || value instanceof Color ? value.clone() : value;
}

/** The same for values that have the same effect, wherever they came from. */
function fingerprint(value: unknown): unknown {
    if (value instanceof CurveSet) {
        // The Editor may start a colour graph as plain white.
        const white = value.curves.every(({ keys }) => keys.length === 1 && keys[0][1] === 1);
        return white || isBlankGraph(value) ? null : value.curves.map(fingerprint).join(';');
    }
    if (value instanceof Curve) {
        return isBlankGraph(value) ? null : `${value.type} ${value.keys}`;
    }
    return value instanceof Vec3 || value instanceof Color ? value.toArray().join() : (value ?? null);
}

/**
 * Writes a preset's values into those attributes of an emitter that have not been set, so that they read as what is
 * in use. An attribute is set once it has been assigned, even its default, or edited in place.
 */
export class PresetKeeper {
    private readonly values: Values = {};
    private readonly defaults: Values = {};

    /** Make it when the attributes hold their defaults. */
    constructor(private readonly host: PresetHost) {
        const names = new Set(PRESET_NAMES.flatMap((preset) => Object.keys(presetValues(preset))));
        for (const name of names) {
            this.watch(name, () => host.assigned.add(name));
            this.defaults[name] = copyOf(this.values[name]);
        }
        this.watch('preset', (previous) => this.change(previous));
        this.watch('keepDefaults', () => this.keep());
    }

    /**
     * Call when the script starts. The Editor assigns every attribute, touched or not, so there one that holds its
     * default counts as not set. Only a project with a schema is loaded in that way, and code assigns far fewer.
     */
    releaseEditorDefaults(): void {
        const { host, values, defaults } = this;
        const { scriptName } = host.constructor as typeof Script;
        if (host.app.scripts.getSchema(scriptName ?? '') && host.assigned.size > 0.75 * Object.keys(defaults).length) {
            const wanted = this.supplied(values.preset);
            for (const name in defaults) {
                if (fingerprint(values[name]) === fingerprint(defaults[name]) && !this.isKept(name)) {
                    host.assigned.delete(name);
                    values[name] = copyOf(wanted[name]);
                }
            }
        }
    }

    private keep(): void {
        for (const name in this.defaults) {
            if (this.isKept(name) && !this.host.assigned.has(name)) {
                this.host.assigned.add(name);
                this.values[name] = copyOf(this.defaults[name]);
            }
        }
    }

    private isKept(name: string): boolean {
        return Array.isArray(this.host.keepDefaults) && this.host.keepDefaults.includes(name);
    }

    private supplied(preset: unknown): Values {
        return { ...this.defaults, ...presetValues(preset) };
    }

    private change(previous: unknown): void {
        const { host, values } = this;
        const [before, after] = [this.supplied(previous), this.supplied(values.preset)];
        for (const name in this.defaults) {
            if (fingerprint(values[name]) !== fingerprint(before[name])) {
                host.assigned.add(name);
            }
            if (!host.assigned.has(name)) {
                values[name] = copyOf(after[name]);
            }
        }
    }

    private watch(name: string, onAssign: (previous: unknown) => void): void {
        const { host, values } = this;
        values[name] = (host as unknown as Values)[name];
        Object.defineProperty(host, name, {
            configurable: true,
            enumerable: true,
            get: () => values[name],
            set: (value) => {
                const previous = values[name];
                values[name] = value;
                onAssign(previous);
            }
        });
    }
}
