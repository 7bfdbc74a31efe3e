import { Observer, ObserverHistory } from '@playcanvas/observer';
import { guid } from 'playcanvas';

/** An entity of the saved scene. */
class EditorEntity {
    constructor(data, history) {
        const { name, parent, position = [0, 0, 0], rotation = [0, 0, 0], scale = [1, 1, 1], components = {} } = data;
        const fields = { name, position, rotation, scale, components, resource_id: data.resource_id };
        this.observer = new Observer({ ...fields, parent: parent?.get('resource_id') ?? null });
        this.history = new ObserverHistory({ item: this.observer, history });
    }

    latest() {
        return window.editor.api.globals.entities.items.find((it) => it.get('resource_id') === this.get('resource_id'));
    }

    get(path) {
        return this.observer.get(path);
    }

    has(path) {
        return this.observer.has(path);
    }

    set(path, value) {
        return this.observer.set(path, value);
    }

    async addScript(name, { attributes }) {
        const { enabled = true, order = [], scripts } = this.get('components.script') ?? {};
        this.set('components.script', {
            enabled,
            order: [...order, name],
            scripts: { ...scripts, [name]: { enabled: true, attributes } }
        });
    }
}

/** The saved scene. Creating a tree of entities is one step of the history, and redoing it keeps their ids. */
export class Entities {
    items = [];

    constructor(editor, history, selection) {
        Object.assign(this, { editor, history, selection });
        [this.root] = this.add({ name: 'Root' });
    }

    list() {
        return [...this.items];
    }

    get(id) {
        return this.items.find((entity) => entity.get('resource_id') === id) ?? null;
    }

    named(name) {
        return this.items.find((entity) => entity.get('name') === name);
    }

    create(data, { select } = {}) {
        let created;
        const redo = () => {
            created = this.add({ parent: this.root, ...data }, data);
            this.selection.items = select ? [created[0]] : this.selection.items;
        };
        const undo = () => {
            this.items = this.items.filter((entity) => !created.includes(entity));
            this.selection.items = [];
            created.toReversed().forEach(({ observer }) => this.editor.emit('entities:remove', observer));
        };
        redo();
        this.history.add({ name: 'new entity', undo, redo });
        return created[0];
    }

    add(data, original = data) {
        data.resource_id = original.resource_id ??= guid.create();
        const entity = new EditorEntity(data, this.history);
        this.items.push(entity);
        this.editor.emit('entities:add', entity.observer);
        return [entity, ...(data.children ?? []).flatMap((child) => this.add({ ...child, parent: entity }, child))];
    }
}
