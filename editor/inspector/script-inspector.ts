import { Container, Panel, TextInput } from '@playcanvas/pcui';
import type { Script } from 'playcanvas';

import { AttributeRows } from './attribute-rows.js';
import type { Store } from './attribute-rows.js';
import type { ScriptAttributes } from './attribute-schema.js';

/** A script with more attributes than this gets a search box, and a fold for each of its sections. */
const SHORT_LIST = 16;

/**
 * Controls for a running script, generated from its parsed attributes. An edit reaches the script at once, and a
 * change made by code shows at the end of the frame. The inspector is destroyed with its script.
 *
 * @example
 * const inspector = new ScriptInspector(emitter, attributeSchema.gpuParticleEmitter);
 * document.body.append(inspector.dom);
 */
export class ScriptInspector extends Container {
    private readonly sections: { rows: AttributeRows; fold: Panel | null }[] = [];

    /**
     * @param script - The script to edit.
     * @param attributes - Those of its attributes to show, as `@playcanvas/attribute-parser` describes them.
     */
    constructor(script: Script, attributes: ScriptAttributes) {
        super({ class: 'gridwork-inspector' });

        const values = script as unknown as Record<string, unknown>;
        const store: Store = { app: script.app, values: () => values, set: (name, value) => (values[name] = value) };
        if (Object.keys(attributes).length > SHORT_LIST) {
            const search = new TextInput({ class: 'gridwork-search', placeholder: 'Search', keyChange: true });
            search.on('change', (text: string) => this.search(text.trim().toLowerCase()));
            this.append(search);
            bySection(attributes).forEach((members, heading) => this.addSection(store, members, heading));
        } else {
            this.addSection(store, attributes, '');
        }
        this.refresh();

        const subscriptions = [
            script.app.on('frameend', () => this.refresh()),
            script.on('destroy', () => this.destroy())
        ];
        this.once('destroy', (dom: HTMLElement) => {
            subscriptions.forEach((subscription) => subscription.off());
            // PCUI takes an element off the page only if its parent is a PCUI element too.
            dom.remove();
        });
    }

    private addSection(store: Store, attributes: ScriptAttributes, headerText: string): void {
        const rows = new AttributeRows(store, attributes);
        const fold = headerText
            ? new Panel({ headerText, collapsible: true, collapsed: true, headerSize: 24, class: 'gridwork-section' })
            : null;
        fold?.append(rows);
        this.append(fold ?? rows);
        this.sections.push({ rows, fold });
    }

    private search(text: string): void {
        for (const { rows, fold } of this.sections) {
            rows.filter = text;
            if (fold) {
                fold.collapsed = !text;
            }
        }
        this.refresh();
    }

    private refresh(): void {
        for (const { rows, fold } of this.sections) {
            const showsAny = rows.refresh();
            if (fold) {
                fold.hidden = !showsAny;
            }
        }
    }
}

function bySection(attributes: ScriptAttributes): Map<string, ScriptAttributes> {
    const sections = new Map<string, ScriptAttributes>();
    for (const [name, attribute] of Object.entries(attributes)) {
        const { section = '' } = attribute;
        sections.set(section, { ...sections.get(section), [name]: attribute });
    }
    return sections;
}
