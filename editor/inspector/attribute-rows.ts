import { Container, LabelGroup, Panel } from '@playcanvas/pcui';
import type { Element } from '@playcanvas/pcui';
import type { AppBase } from 'playcanvas';

import { createButtonRow } from '../widgets.js';

import type { Attribute, ScriptAttributes } from './attribute-schema.js';
import { compileCondition } from './condition.js';
import { createField, defaultValue, toTitle } from './field.js';
import type { Field } from './field.js';

type Values = Record<string, unknown>;

/** Where the value of an attribute is kept: in a script, in a group, or in a list of groups. */
export interface Store {
    readonly app: AppBase;
    values(): Values;
    set(name: string, value: unknown): void;
}

/** An element that `refresh` brings up to date. */
interface View {
    element: Element;
    refresh(): void;
}

/** The rows of a script or of a group. Each is hidden or disabled as its conditions say. */
export class AttributeRows extends Container {
    /** Only rows whose title or tooltip holds this, in lower case, are shown. */
    filter = '';

    private readonly refreshers: (() => boolean)[];

    constructor(store: Store, attributes: ScriptAttributes) {
        super();
        this.refreshers = Object.entries(attributes).map(([name, attribute]) => {
            const title = attribute.title ?? toTitle(name);
            const words = `${attribute.section ?? ''} ${name} ${title} ${attribute.description}`.toLowerCase();
            const isVisible = conditionOrAlways(name, attribute.visibleif);
            const isEnabled = conditionOrAlways(name, attribute.enabledif);
            const { element, refresh } = attribute.schema
                ? groupView(store, name, title, attribute)
                : fieldView(store, name, title, createField(attribute, store.app), attribute.default);
            element.dom.title = attribute.description ?? '';
            element.dom.dataset.attribute = name;
            this.append(element);
            return () => {
                element.hidden = !isVisible(store.values()) || !words.includes(this.filter);
                element.enabled = isEnabled(store.values());
                if (!element.hidden) {
                    refresh();
                }
                return !element.hidden;
            };
        });
    }

    /** @returns Whether any row is shown. */
    refresh(): boolean {
        return this.refreshers.filter((refresh) => refresh()).length > 0;
    }
}

function fieldView(store: Store, name: string, title: string, field: Field, fallback: unknown): View {
    const current = (): unknown => field.show(store.values()[name] ?? fallback);
    // As text, so that vectors changed in place compare as changed.
    let lastSeen: string | undefined;
    let refreshing = false;

    field.input.on('change', () => {
        // An input clamps and rounds what it is given to show; that must not flow back to the script.
        const value = refreshing ? undefined : field.read(store.values()[name]);
        if (value !== undefined) {
            store.set(name, value);
            lastSeen = String(current());
        }
    });
    return {
        element: new LabelGroup({ text: title, field: field.input }),
        refresh() {
            // An unchanged value leaves the input alone: the user may be typing in it.
            const value = current();
            if (String(value) !== lastSeen) {
                lastSeen = String(value);
                refreshing = true;
                field.input.value = value;
                refreshing = false;
            }
        }
    };
}

/** A panel with the rows of a group, or those of each group in a list. */
function groupView(store: Store, name: string, title: string, { array, schema = [] }: Attribute): View {
    const members = Object.fromEntries(schema.map((member) => [member.name, member]));
    const groups = (): Values[] => (array ? (store.values()[name] ?? []) : [store.values()[name] ?? {}]) as Values[];
    const defaults = Object.fromEntries(schema.map((member) => [member.name, member.default]));
    const storeAt = (index: number): Store => ({
        app: store.app,
        values: () => ({ ...defaults, ...groups()[index] }),
        set(member, value) {
            // A copy, since several scripts may have been given one object.
            const edited = groups().with(index, { ...groups()[index], [member]: value });
            store.set(name, array ? edited : edited[0]);
        }
    });

    const panel = new Panel({ headerText: title, collapsible: true, headerSize: 24, class: 'gridwork-group' });
    const list = new Container({ class: 'gridwork-items' });
    panel.append(list);
    if (array) {
        // A new group holds what its rows show, and not what a script may assume of a member that is left out.
        const createGroup = (): Values => Object.fromEntries(schema.map((item) => [item.name, defaultValue(item)]));
        panel.append(
            createButtonRow({
                Add: () => store.set(name, [...groups(), createGroup()]),
                'Remove Last': () => store.set(name, groups().slice(0, -1))
            })
        );
    }
    const shown: AttributeRows[] = [];
    return {
        element: panel,
        refresh() {
            const { length } = groups();
            shown.splice(length).forEach((rows) => rows.destroy());
            while (shown.length < length) {
                shown.push(new AttributeRows(storeAt(shown.length), members));
                list.append(shown[shown.length - 1]);
            }
            panel.headerText = array ? `${title} (${length})` : title;
            shown.forEach((rows) => rows.refresh());
        }
    };
}

function conditionOrAlways(name: string, source = 'true'): (values: Values) => boolean {
    try {
        return compileCondition(source);
    } catch (error) {
        console.warn(`Gridwork: the inspector ignores the condition {${source}} of '${name}' (${String(error)}).`);
        return () => true;
    }
}
