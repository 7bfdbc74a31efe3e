import { toTitle } from '../inspector/field.js';
import { Readout } from '../readout.js';
import { keepFresh } from '../widgets.js';

export function formatBytes(bytes: number): string {
    return `${(bytes / 1e6).toFixed(2)} MB`;
}

export function formatMilliseconds(milliseconds: number): string {
    return `${milliseconds.toFixed(milliseconds < 100 ? 2 : 0)} ms`;
}

/** Keeps showing the numbers in an object. A name that ends in `Bytes` or `Milliseconds` gives the unit. */
export function createNumbersView(read: () => object | Promise<object>): Readout {
    const readout = new Readout();
    keepFresh(readout, async () => {
        // A component that is disabled has no numbers, and one that cannot run has already said why.
        const numbers = await Promise.resolve(read()).catch(() => null);
        if (readout.destroyed) {
            return;
        }
        readout.hidden = !numbers;
        for (const [name, value] of Object.entries(numbers ?? {})) {
            if (typeof value === 'number') {
                const [title, text] = describe(name, value);
                readout.show({ [toTitle(title)]: text });
            }
        }
    });
    return readout;
}

function describe(name: string, value: number): [title: string, text: string] {
    if (name.endsWith('Bytes')) {
        return [name.replace(/Bytes$/, ''), formatBytes(value)];
    }
    if (name.endsWith('Milliseconds')) {
        return [name.replace(/Milliseconds$/, 'Time'), formatMilliseconds(value)];
    }
    return [name, value.toLocaleString('en')];
}
