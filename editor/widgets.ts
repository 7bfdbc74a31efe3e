import { Button, Container, Panel } from '@playcanvas/pcui';
import type { Element } from '@playcanvas/pcui';

const REFRESH_MILLISECONDS = 500;

/**
 * Buttons side by side.
 *
 * @example
 * panel.append(createButtonRow({ Burst: () => emitter.burst(1000), Clear: () => emitter.reset() }));
 */
export function createButtonRow(actions: Record<string, () => unknown>): Container {
    const row = new Container({ class: 'gridwork-buttons', flex: true, flexDirection: 'row', flexWrap: 'wrap' });
    for (const [text, action] of Object.entries(actions)) {
        const button = new Button({ text });
        button.on('click', () => action());
        row.append(button);
    }
    return row;
}

/**
 * A panel that folds. Its contents exist only while it is open, so a folded one costs nothing.
 *
 * @example
 * sidebar.append(createFold('Emitter', () => [new ScriptInspector(emitter, attributes)]));
 */
export function createFold(headerText: string, createContents: () => Element[], open = false): Panel {
    const panel = new Panel({ headerText, collapsible: true, collapsed: !open });
    const fill = (): void => createContents().forEach((element) => panel.append(element));
    panel.on('expand', fill);
    panel.on('collapse', () => panel.clear());
    if (open) {
        fill();
    }
    return panel;
}

/** Calls `refresh` now and twice a second, one call at a time, until an element is destroyed. */
export function keepFresh(element: Element, refresh: () => unknown): void {
    const tick = async (): Promise<void> => {
        if (!element.destroyed) {
            await refresh();
            setTimeout(tick, REFRESH_MILLISECONDS);
        }
    };
    tick();
}

/** Has the browser save some data as a file. */
export function download(name: string, data: BlobPart): void {
    const href = URL.createObjectURL(new Blob([data]));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    // Some browsers start to read it only after the click has returned.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Opens the browser's file dialog.
 *
 * @example
 * chooseFile('.stl,.ply,.obj', (file) => loadMeshFile(app, file));
 */
export function chooseFile(accept: string, handle: (file: File) => unknown): void {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept });
    input.addEventListener('change', () => Array.from(input.files ?? []).forEach(handle));
    input.click();
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
