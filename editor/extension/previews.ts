import { ScriptAttributes } from 'playcanvas';
import type { Application, Entity, Script, ScriptComponent } from 'playcanvas';

import * as components from 'playcanvas-gridwork';
import { MeshFile } from 'playcanvas-gridwork/files';

import { attributeSchema } from '../schema.js';

import { editor, scriptPath, selectedEntities } from './editor-api.js';
import type { EditorEntity, Observed } from './editor-api.js';

const TYPES = new Map<unknown, typeof Script>(
    [...Object.values(components), MeshFile].map((type) => [type.scriptName, type])
);

interface Wanted {
    entity: EditorEntity;
    name: string;
}

interface Preview {
    script: Script & { update?(seconds: number): void };
    /** Each saved attribute as it was last given, in JSON. */
    applied: Map<string, string>;
}

/**
 * Runs the real components on the viewport's entities, which the Editor gives no scripts. Nothing that they do is
 * saved: the scene is kept elsewhere, and the viewport only follows it.
 */
export class Previews {
    enabled = true;

    private readonly running = new Map<string, Preview>();

    constructor(private readonly app: Application) {
        // The viewport only renders, so these two events of a running app never fire there.
        editor.on('viewport:update', (seconds: number) => {
            if (this.running.size > 0) {
                this.running.forEach(({ script }) => script.enabled && script.update?.(seconds));
                app.fire('update', seconds);
            }
        });
        editor.on('viewport:postRender', () => {
            if (this.running.size > 0) {
                app.fire('frameend');
                editor.call('viewport:render');
            }
        });
        // An entity that comes back by undo is a new one in the viewport, under its old id.
        editor.on('entities:add', (added: Observed) => {
            for (const { applied } of this.running.values()) {
                applied.forEach(
                    (json, name) => json.includes(added.get('resource_id') as string) && applied.delete(name)
                );
            }
        });
        // As in Launch. An emitter with a preset takes this as the sign that it is given untouched attributes too.
        Object.entries(attributeSchema).forEach(([name, attributes]) =>
            app.scripts.addSchema(name, { attributes } as never)
        );
    }

    /** Starts, updates and stops previews to match the scene and the selection. */
    refresh(): void {
        const wanted = this.enabled ? findWanted() : new Map<string, Wanted>();
        for (const [key, { script }] of this.running) {
            if (wanted.get(key)?.entity.observer.entity !== script.entity) {
                script.entity.script?.destroy(script.constructor as typeof Script);
                this.running.delete(key);
                editor.call('viewport:render');
            }
        }
        wanted.forEach(({ entity, name }, key) => this.run(key, entity, name));
    }

    private run(key: string, source: EditorEntity, name: string): void {
        const preview = this.running.get(key) ?? createPreview(source.observer.entity as Entity, name);
        this.running.set(key, preview);

        // Only what has changed, as Launch does.
        const changed = Object.entries(source.get(`${scriptPath(name)}.attributes`) as object).filter(
            ([attribute, value]) => preview.applied.get(attribute) !== JSON.stringify(value)
        );
        changed.forEach(([attribute, value]) => preview.applied.set(attribute, JSON.stringify(value)));
        ScriptAttributes.assignAttributesToScript(
            this.app,
            attributeSchema[name] as never,
            Object.fromEntries(changed),
            preview.script
        );
        preview.script.enabled = true;
        editor.call('viewport:render');
    }
}

/** It starts disabled, so that it has its attributes by the time it is initialized. */
function createPreview(entity: Entity, name: string): Preview {
    const component = entity.script ?? (entity.addComponent('script') as ScriptComponent);
    const script = component.create(TYPES.get(name) as typeof Script, { enabled: false }) as Script;
    return { script, applied: new Map() };
}

/** What is at, over or under the selection; the colliders that its particles hit; and every mesh file. */
function findWanted(): Map<string, Wanted> {
    const selected = selectedEntities().flatMap(({ observer }) => observer.entity ?? []);
    const isNear = ({ observer }: EditorEntity): boolean => {
        const entity = observer.entity as Entity;
        return selected.some((other) => other === entity || other.isAncestorOf(entity) || other.isDescendantOf(entity));
    };
    const scripted = editor.api.globals.entities
        .list()
        .filter((entity) => entity.observer.entity && entity.get('components.script.enabled'));
    const having = (name: string): Wanted[] =>
        scripted.filter((entity) => entity.get(`${scriptPath(name)}.enabled`)).map((entity) => ({ entity, name }));

    const emitters = having('gpuParticleEmitter').filter(({ entity }) => isNear(entity));
    const wanted = [
        ...having('meshFile'),
        ...(emitters.length > 0 ? having('gridCollider') : []),
        ...emitters,
        ...having('dockingAnalyzer').filter(({ entity }) => isNear(entity))
    ];
    return new Map(wanted.map((item) => [`${item.name} ${item.entity.get('resource_id')}`, item]));
}
