import { Container, TextInput } from '@playcanvas/pcui';
import type { Script } from 'playcanvas';

import { AttributeRows } from './attribute-rows.js';
import type { ScriptAttributes } from './attribute-schema.js';

/** A script with more attributes than this gets a search box. */
const SHORT_LIST = 16;

/**
 * Controls for a running script, generated from its parsed attributes. An edit reaches the script at once, and a
 * change made by code shows at the end of the frame. The inspector is destroyed with its script.
 *
 * Entities and assets are named, but cannot be changed, and nor can the length of a list of groups.
 *
 * @example
 * const inspector = new ScriptInspector(emitter, attributeSchema.gpuParticleEmitter);
 * document.body.append(inspector.dom);
 */
export class ScriptInspector extends Container {
    /**
     * @param script - The script to edit.
     * @param attributes - Those of its attributes to show, as `@playcanvas/attribute-parser` describes them.
     */
    constructor(script: Script, attributes: ScriptAttributes) {
        super({ class: 'gridwork-inspector' });

        const values = script as unknown as Record<string, unknown>;
        const rows = new AttributeRows(
            { values: () => values, set: (name, value) => (values[name] = value) },
            attributes
        );
        if (Object.keys(attributes).length > SHORT_LIST) {
            const search = new TextInput({ class: 'gridwork-search', placeholder: 'Search', keyChange: true });
            search.on('change', (text: string) => (rows.filter = text.trim().toLowerCase()));
            this.append(search);
        }
        this.append(rows);

        const subscriptions = [
            script.app.on('frameend', () => rows.refresh()),
            script.on('destroy', () => this.destroy())
        ];
        this.once('destroy', (dom: HTMLElement) => {
            subscriptions.forEach((subscription) => subscription.off());
            // PCUI takes an element off the page only if its parent is a PCUI element too.
            dom.remove();
        });
    }
}
