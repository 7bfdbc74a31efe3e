import type { EventHandle, Script } from 'playcanvas';

import { engineProblem } from './engine.js';
import { inherit } from './hot-swap.js';
import { Reporter } from './reporter.js';

interface Runtime {
    destroy(): void;
}

/** Keeps the object that does a script's work alive exactly while the script is enabled. */
export class RuntimeSlot<T extends Runtime> {
    readonly reporter: Reporter;

    private runtime: T | null = null;
    private destroyed = false;
    private listeners: EventHandle[];

    constructor(
        private readonly script: Script,
        name: string,
        private readonly create: (reporter: Reporter) => T
    ) {
        this.reporter = new Reporter(name, script.entity);
        this.listeners = this.listen();
    }

    /** Null while the script is disabled or cannot run. */
    get current(): T | null {
        return this.runtime;
    }

    /** Call from `initialize`, which no `enable` event follows. Another script may also call first. */
    start(): T | null {
        if (!this.runtime && !this.destroyed && this.script.enabled) {
            const problem = engineProblem();
            if (problem) {
                this.reporter.fail(problem);
            } else {
                this.runtime = this.create(this.reporter);
            }
        }
        return this.runtime;
    }

    /** For a call that needs an answer: throws the reason if there can be none. */
    require(): T {
        const runtime = this.start();
        if (!runtime) {
            throw this.reporter.error(
                engineProblem() ?? 'it is disabled or destroyed. Enable it and its entity first.'
            );
        }
        return runtime;
    }

    /** Call from `swap`. After a hot reload the new script gets no `initialize`, and the old one no `destroy`. */
    takeOver(old: Script): void {
        // The old slot's class is from the old copy of this module, so `instanceof` would not know it.
        const previous = (old as Script & { runtime: RuntimeSlot<T> }).runtime;
        previous.listeners.forEach((listener) => listener.off());
        previous.stop();
        inherit(this.script, old, (value) => value === this);
        this.listeners = this.listen();
        this.start();
    }

    private listen(): EventHandle[] {
        return [
            this.script.on('enable', () => this.start()),
            this.script.on('disable', () => this.stop()),
            this.script.on('destroy', () => {
                this.destroyed = true;
                this.stop();
            })
        ];
    }

    private stop(): void {
        this.runtime?.destroy();
        this.runtime = null;
    }
}
