import type { Entity, GraphNode } from 'playcanvas';

import type { ScenePart } from '../../grid/scene-part.js';

/** Counts by entity, since the last reset. */
export class HitCounts {
    readonly impacts = new Map<Entity, number>();
    readonly firstImpacts = new Map<Entity, number>();

    /** Into each trigger. */
    readonly entries = new Map<Entity, number>();

    /** Every impact. */
    total = 0;

    /** Settles once all that has been handed over is counted. */
    counted: Promise<void> = Promise.resolve();

    /** What each entity that was hit has been under, since one that is destroyed is under nothing. */
    readonly lineages = new Map<Entity, readonly GraphNode[]>();

    sumUnder(root: Entity, counts: ReadonlyMap<Entity, number>): number {
        let sum = 0;
        for (const [entity, count] of counts) {
            const isUnder = entity.parent ? entity.isDescendantOf(root) : this.lineages.get(entity)?.includes(root);
            sum += entity === root || isUnder ? count : 0;
        }
        return sum;
    }
}

function add(counts: Map<Entity, number>, entity: Entity | null | undefined, count: number): void {
    if (entity && count > 0) {
        counts.set(entity, (counts.get(entity) ?? 0) + count);
    }
}

/** What an emitter has hit. It belongs to the script, so that a score outlasts a pause in which that is disabled. */
export class HitLedger {
    private counts = new HitCounts();

    /** Adds the rows of shaders/particles/contacts/add-totals.wgsl, once they have been read. */
    add(
        rows: Promise<Uint32Array>,
        length: number,
        parts: readonly ScenePart[],
        triggers: readonly (Entity | null)[]
    ): void {
        const { counts } = this;
        // Counts that were lost with their device are gone, but those before and after them still hold.
        const words = rows.catch(() => []);
        counts.counted = Promise.all([words, counts.counted]).then(([read]) => {
            for (let at = 0; at < read.length; at += 4) {
                const column = (at / 4) % length;
                if (read[at] > 0) {
                    const { entity, ancestors } = parts[column];
                    add(counts.impacts, entity, read[at]);
                    add(counts.firstImpacts, entity, read[at + 1]);
                    counts.lineages.set(entity, ancestors);
                }
                add(counts.entries, triggers[column], read[at + 2]);
                counts.total += read[at];
            }
        });
    }

    /** The counts go on growing, so copy what is to be kept. */
    async read(): Promise<HitCounts> {
        const { counts } = this;
        await counts.counted;
        return counts;
    }

    reset(): void {
        this.counts = new HitCounts();
    }
}
