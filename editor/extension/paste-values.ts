import { toTitle } from '../inspector/field.js';
import { attributeSchema } from '../schema.js';
import { isTunable, readTunedValues, savedDefaults } from '../tuned-values.js';

import { editor, scriptPath, selectedEntities } from './editor-api.js';
import type { EditorEntity } from './editor-api.js';

/** Gives the selection the values that were copied in the live panel, as one step of the history. */
export function pasteValues(text: string): void {
    const { script, attributes } = readTunedValues(text);
    const schema = Object.hasOwn(attributeSchema, script) ? attributeSchema[script] : null;
    const entities = selectedEntities().filter((entity) => schema && entity.has(scriptPath(script)));
    if (!schema || entities.length === 0) {
        throw new Error(`These values are for a ${toTitle(String(script))}. Select an entity that has one.`);
    }

    // What was not copied is at its default.
    const tuned = Object.entries({ ...savedDefaults(schema), ...attributes }).filter(
        ([name]) => Object.hasOwn(schema, name) && isTunable(schema[name])
    );
    const edits = entities.flatMap((entity) =>
        tuned.map(([name, value]) => {
            const path = `${scriptPath(script)}.attributes.${name}`;
            return { entity, path, after: value, before: entity.get(path) };
        })
    );
    const apply = (side: 'after' | 'before'): void =>
        edits.forEach((edit) => setUnrecorded(edit.entity, edit.path, edit[side]));
    apply('after');
    editor.api.globals.history.add({
        name: 'paste tuned values',
        combine: false,
        undo: () => apply('before'),
        redo: () => apply('after')
    });
}

function setUnrecorded(stale: EditorEntity, path: string, value: unknown): void {
    // Deleting an entity and undoing that makes a new object for it.
    const entity = stale.latest();
    if (entity && JSON.stringify(entity.get(path)) !== JSON.stringify(value)) {
        const { enabled } = entity.history;
        entity.history.enabled = false;
        entity.set(path, value);
        entity.history.enabled = enabled;
    }
}
