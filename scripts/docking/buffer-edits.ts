import type { IndexBuffer, VertexBuffer } from 'playcanvas';

const EDITS = /* @__PURE__ */ Symbol.for('gridwork.edits');

/**
 * How often a buffer has been written since this was first asked. The engine has no event for it, but every way of
 * editing a mesh ends in `unlock()`, so that is wrapped, on this one buffer.
 */
export function countEdits(buffer: VertexBuffer | IndexBuffer | undefined): number {
    const counted = buffer as (typeof buffer & { [EDITS]?: number }) | undefined;
    if (counted && counted[EDITS] === undefined) {
        const { unlock } = counted;
        counted[EDITS] = 0;
        counted.unlock = (...range: Parameters<typeof unlock>): void => {
            (counted[EDITS] as number)++;
            unlock.apply(counted, range);
        };
    }
    return counted?.[EDITS] ?? 0;
}
