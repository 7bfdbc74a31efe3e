import { LabelGroup } from '@playcanvas/pcui';

import type { Attribute } from './attribute-schema.js';
import { compileCondition } from './condition.js';
import { toInputValue, toTitle } from './field.js';
import type { Field } from './field.js';

type Values = Record<string, unknown>;
type Condition = (values: Values) => boolean;

/** A labelled input that edits one property of an object. */
export class AttributeRow extends LabelGroup {
    private readonly isVisible: Condition;

    private readonly isEnabled: Condition;

    /** The value last seen on the object, as text so that vectors changed in place compare as changed. */
    private lastSeen: string | undefined;

    private refreshing = false;

    constructor(
        private readonly values: Values,
        private readonly name: string,
        attribute: Attribute,
        private readonly editor: Field
    ) {
        super({ text: attribute.title ?? toTitle(name), field: editor.input });
        this.dom.title = attribute.description ?? '';
        this.dom.dataset.attribute = name;
        this.isVisible = conditionOrAlways(name, attribute.visibleif);
        this.isEnabled = conditionOrAlways(name, attribute.enabledif);

        editor.input.on('change', () => {
            // An input clamps and rounds what it is given to show; that must not flow back to the object.
            if (!this.refreshing) {
                values[name] = editor.read();
                this.lastSeen = String(toInputValue(values[name]));
            }
        });
        this.refresh();
    }

    /** Shows the object's present state. An unchanged value leaves the input alone: the user may be typing in it. */
    refresh(): void {
        this.hidden = !this.isVisible(this.values);
        this.enabled = this.isEnabled(this.values);

        const value = toInputValue(this.values[this.name]);
        if (String(value) !== this.lastSeen) {
            this.lastSeen = String(value);
            this.refreshing = true;
            this.editor.input.value = value;
            this.refreshing = false;
        }
    }
}

function conditionOrAlways(name: string, source = 'true'): Condition {
    try {
        return compileCondition(source);
    } catch (error) {
        console.warn(`Gridwork: the inspector ignores the condition {${source}} of '${name}' (${String(error)}).`);
        return () => true;
    }
}
