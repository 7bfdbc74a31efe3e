import type { GraphNode } from 'playcanvas';

import type { Objector } from './read-values.js';

/** Speaks for one component: every message names it and its entity, and none is said twice. */
export class Reporter implements Objector {
    private readonly said = new Set<string>();

    constructor(
        private readonly component: string,
        private readonly entity: GraphNode
    ) {}

    /** For input that is skipped or repaired. Only the first warning on a topic is logged. */
    warn(problem: string, topic: string = problem): void {
        if (this.isNew(topic)) {
            console.warn(this.describe(problem));
        }
    }

    object(name: string, fault: string, remedy: string, cure: string): void {
        this.warn(`${name} ${fault}, so ${remedy}. ${cure}.`, name);
    }

    /** For a component that cannot run. Returns the error with which its promises reject. */
    fail(problem: string, topic: string = problem): Error {
        if (this.isNew(topic)) {
            console.error(this.describe(problem));
        }
        return this.error(problem);
    }

    /** For a call that cannot be answered. The caller hears of it, so nothing is logged. */
    error(problem: string): Error {
        return new Error(this.describe(problem));
    }

    /** For a call that was still waiting when its component stopped. */
    stopped(): Error {
        return this.error('it was disabled or destroyed before it could answer.');
    }

    private isNew(topic: string): boolean {
        return !this.said.has(topic) && Boolean(this.said.add(topic));
    }

    private describe(problem: string): string {
        return `${this.component} on "${this.entity.name}": ${problem}`;
    }
}
