import { SelectInput } from '@playcanvas/pcui';
import type { AppBase } from 'playcanvas';

import type { Attribute } from './attribute-schema.js';
import type { Field } from './field.js';

interface Named {
    readonly name: string;
}

const NONE = { v: 'gridwork-none', t: 'None' };

// A dropdown holds only text, and names are not unique. PCUI makes an element's id of each key.
const keys = new WeakMap<Named, string>();
let keyCount = 0;

function keyOf(item: Named): string {
    if (!keys.has(item)) {
        keys.set(item, `gridwork-reference-${keyCount++}`);
    }
    return keys.get(item) as string;
}

/** A dropdown of the app's entities, or of its assets of one type, which typing narrows. A list shows as tags. */
export function referenceField({ array, assetType, type }: Attribute, app: AppBase): Field {
    const findAll = (): Named[] =>
        type === 'entity'
            ? app.root.find((node) => node !== app.root)
            : app.assets.filter((asset) => !assetType || asset.type === assetType);

    let held: Named[] = [];
    let offered = new Map<string, Named>();
    const offer = (others: Named[]): (typeof NONE)[] => {
        offered = new Map([...held, ...others].map((item) => [keyOf(item), item]));
        return [...(array ? [] : [NONE]), ...Array.from(offered, ([v, { name }]) => ({ v, t: name }))];
    };

    // A scene may have thousands of entities, so they are listed only as the dropdown opens.
    const input = new SelectInput({
        allowInput: true,
        multiSelect: array,
        options: offer([]),
        optionsFn: () => offer(findAll())
    });
    return {
        input,
        show(value) {
            held = [value].flat().filter((item) => item instanceof Object) as Named[];
            const shown = held.map(keyOf);
            if (shown.some((key) => !offered.has(key))) {
                input.options = offer([]);
            }
            return array ? shown : (shown[0] ?? NONE.v);
        },
        read() {
            const chosen = [input.value].flat().flatMap((key) => offered.get(key as string) ?? []);
            return array ? chosen : (chosen[0] ?? null);
        }
    };
}
