import type { EventHandle, Script } from 'playcanvas';

import { copyOnClone } from './cloning.js';
import { DeviceLoss, whenRestored } from './device-loss.js';
import type { DeviceUser } from './device-loss.js';
import { EVENT_SHADER_REFUSED, deviceProblem, refusedShaderProblem } from './device-problem.js';
import { engineProblem } from './engine.js';
import { inherit } from './hot-swap.js';
import { Reporter } from './reporter.js';

interface Runtime<Kept> {
    /** Whether other components need it even if its own kernels cannot run. */
    readonly servesOthers?: boolean;

    destroy(): void;

    /**
     * Takes the place of `destroy` at a device loss or a hot reload, and gives what the next runtime goes on from. A
     * runtime without it has nothing of its own on the GPU, and sits a loss out.
     */
    suspend?(): Kept;
}

/** Keeps the object that does a script's work alive exactly while the script is enabled, and replaces it with the device. */
export class RuntimeSlot<T extends Runtime<Kept>, Kept = void> implements DeviceUser {
    readonly reporter: Reporter;

    private runtime: T | null = null;
    private kept: Kept | undefined;
    private suspensions = 0;

    /** The slot of the script that a hot reload has put in this one's place. */
    private heir: RuntimeSlot<T, Kept> | null = null;
    private destroyed = false;
    private listeners: EventHandle[];

    /** Why the device's driver cannot run it, once that has shown. */
    private refusal: string | null = null;
    private lastRefusal: Error | null = null;
    private onRefusal: EventHandle | null = null;

    /** @param shaderFolder - The folder of shaders/ that holds its kernels, if it has any. */
    constructor(
        private readonly script: Script,
        name: string,
        private readonly create: (reporter: Reporter, kept?: Kept) => T,
        private readonly shaderFolder?: string
    ) {
        this.reporter = new Reporter(name, script.entity);
        copyOnClone(script);
        this.listeners = this.listen();
    }

    /** Null while the script is disabled or cannot run. */
    get current(): T | null {
        return this.runtime;
    }

    /** Call from `initialize`, which no `enable` event follows. Another script may also call first. */
    start(): T | null {
        if (!this.runtime && !this.destroyed && this.script.enabled) {
            const { problem } = this;
            if (problem) {
                this.reporter.fail(problem, 'device');
            } else {
                this.runtime = this.create(this.reporter, this.kept);
                this.kept = undefined;
                this.onRefusal = this.script.app.graphicsDevice.on(EVENT_SHADER_REFUSED, this.noteRefusal, this);
                if (this.runtime.suspend) {
                    DeviceLoss.of(this.script.app).add(this);
                }
            }
        }
        return this.runtime;
    }

    /** For a call that needs an answer: throws the reason if there can be none. */
    require(): T {
        const runtime = this.start();
        if (!runtime) {
            // An app that has been destroyed has no device to ask about.
            const problem = this.destroyed ? null : this.problem;
            throw this.reporter.error(problem ?? 'it is disabled or destroyed. Enable it and its entity first.');
        }
        return runtime;
    }

    /**
     * For a call whose answer needs the GPU. If the runtime is replaced before it has one, the next is asked, so `question`
     * must not use an array that the caller may have changed by then.
     */
    async ask<Answer>(question: (runtime: T) => Promise<Answer>): Promise<Answer> {
        const runtime = this.require();
        const { suspensions } = this;
        const lastRefusal = this.refusal ? null : this.lastRefusal;
        const device = this.script.app.graphicsDevice;
        if (!device.isContextLost()) {
            try {
                const answer = await question(runtime);
                if (this.lastRefusal === lastRefusal) {
                    return answer;
                }
            } catch (error) {
                if (this.lastRefusal === lastRefusal && suspensions === this.suspensions && !device.isContextLost()) {
                    throw error;
                }
            }
        } else if (!(await whenRestored(device, this.script))) {
            throw this.reporter.error('the graphics device was lost, and has not come back. Reload the page.');
        }
        if (this.lastRefusal !== lastRefusal) {
            throw this.lastRefusal;
        }
        return this.newest.ask(question);
    }

    suspend(): void {
        this.suspensions++;
        if (this.runtime?.suspend) {
            this.kept = this.runtime.suspend();
            this.runtime = null;
        }
        this.stop();
    }

    /** Call from `swap`. After a hot reload the new script gets no `initialize`, and the old one no `destroy`. */
    takeOver(old: Script): void {
        // The old slot's class is from the old copy of this module, so `instanceof` would not know it.
        const previous = (old as Script & { runtime: RuntimeSlot<T, Kept> }).runtime;
        previous.listeners.forEach((listener) => listener.off());
        previous.suspend();
        previous.heir = this;
        this.kept = previous.kept;
        inherit(this.script, old, (value) => value === this);
        this.listeners = this.listen();
        this.start();
    }

    private get newest(): RuntimeSlot<T, Kept> {
        return this.heir?.newest ?? this;
    }

    private get problem(): string | null {
        const device = this.script.app.graphicsDevice;
        return engineProblem() ?? this.refusal ?? (this.shaderFolder ? deviceProblem(device) : null);
    }

    /** The calls that are under way reject. */
    private noteRefusal(folder: string, shader: string, user: object | null): void {
        if (folder !== this.shaderFolder || this.refusal || (user && user !== this.runtime)) {
            return;
        }
        this.lastRefusal = this.reporter.fail(refusedShaderProblem(shader), 'device');
        if (!this.runtime?.servesOthers) {
            this.refusal = refusedShaderProblem(shader);
            // The runtime is in the middle of a pass.
            queueMicrotask(() => this.stop());
        }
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
        DeviceLoss.of(this.script.app).delete(this);
        this.onRefusal?.off();
        this.runtime?.destroy();
        this.runtime = null;
    }
}
