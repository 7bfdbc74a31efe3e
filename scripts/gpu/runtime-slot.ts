import type { Script } from 'playcanvas';

import { engineProblem } from './engine.js';
import { Reporter } from './reporter.js';

interface Runtime {
    destroy(): void;
}

/** Keeps the object that does a script's work alive exactly while the script is enabled. */
export class RuntimeSlot<T extends Runtime> {
    readonly reporter: Reporter;

    private runtime: T | null = null;
    private destroyed = false;

    constructor(
        private readonly script: Script,
        name: string,
        private readonly create: (reporter: Reporter) => T
    ) {
        this.reporter = new Reporter(name, script.entity);
        script.on('enable', () => this.start());
        script.on('disable', () => this.stop());
        script.on('destroy', () => {
            this.destroyed = true;
            this.stop();
        });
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

    private stop(): void {
        this.runtime?.destroy();
        this.runtime = null;
    }
}
