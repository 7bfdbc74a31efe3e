import { Container } from '@playcanvas/pcui';
import type { Script } from 'playcanvas';

import { AttributeRow } from './attribute-row.js';
import type { ScriptAttributes } from './attribute-schema.js';
import { createField } from './field.js';

/**
 * Controls for a running script, generated from its parsed attributes. An edit reaches the script at once, and a
 * change made by code shows at the end of the frame. The inspector is destroyed with its script.
 *
 * Entity, asset, curve, group and array attributes get no control.
 *
 * @example
 * const inspector = new ScriptInspector(emitter, schema.gpuParticleEmitter);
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
        const rows = Object.entries(attributes).flatMap(([name, attribute]) => {
            const field = createField(attribute);
            return field ? [new AttributeRow(values, name, attribute, field)] : [];
        });
        rows.forEach((row) => this.append(row));

        const subscriptions = [
            script.app.on('frameend', () => rows.forEach((row) => row.refresh())),
            script.on('destroy', () => this.destroy())
        ];
        this.once('destroy', (dom: HTMLElement) => {
            subscriptions.forEach((subscription) => subscription.off());
            // PCUI takes an element off the page only if its parent is a PCUI element too.
            dom.remove();
        });
    }
}
