import { Color, Curve, CurveSet, GraphNode, ScriptComponent, Vec2, Vec3, Vec4 } from 'playcanvas';
import type { Entity, Script } from 'playcanvas';

type Fields = Record<string | symbol, unknown>;

/** The copy of each entity that was cloned, by the original's GUID. */
type Copies = Record<string, Entity | undefined>;

/** What the engine keeps to itself of a script component. */
interface Scripts {
    scripts: readonly Script[];
    create(type: unknown, options: { enabled: unknown }): Script;
    get(name: string): Script | null;
    _attributeDataMap: Map<string, object>;
    resolveDuplicatedEntityReferenceProperties(original: Scripts, copies: Copies): void;
}

const COPIED = /* @__PURE__ */ Symbol.for('gridwork.copiedOnClone');

function isValue(value: unknown): value is Color | Curve | CurveSet | Vec2 | Vec3 | Vec4 {
    return [Color, Curve, CurveSet, Vec2, Vec3, Vec4].some((type) => value instanceof type);
}

/** Assets, textures and meshes are shared, as are entities from outside what was cloned. */
function copyOf(value: unknown, copies: Copies): unknown {
    if (value instanceof GraphNode) {
        return copies[(value as Entity).guid] ?? value;
    } else if (Array.isArray(value)) {
        return value.map((item) => copyOf(item, copies));
    } else if (value?.constructor === Object) {
        return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, copyOf(item, copies)]));
    }
    return isValue(value) ? value.clone() : value instanceof Set ? new Set(value) : value;
}

function copyScript(original: Script, from: Scripts, to: Scripts, copies: Copies): void {
    const name = (original.constructor as typeof Script).scriptName as string;
    const source = original as unknown as Fields;

    // One that was saved in a scene, and has never run, has not been given its values yet. The engine copies those.
    if (source._initialized || Object.keys(from._attributeDataMap.get(name) ?? {}).length === 0) {
        to._attributeDataMap.delete(name);
        const copy = (to.get(name) ??
            to.create(original.constructor, { enabled: source._enabled })) as unknown as Fields;
        for (const [field, fresh] of Object.entries(copy)) {
            // Any other object that a new script starts with is its own: its entity, or a part of its workings.
            const isSetting =
                !(fresh instanceof Object) || Array.isArray(fresh) || isValue(fresh) || fresh instanceof Set;
            if (isSetting && !field.startsWith('_')) {
                copy[field] = copyOf(source[field], copies);
            }
        }
    }
}

/**
 * Has `entity.clone()` copy a script's present values. The engine copies only what a scene has saved, so a script that
 * was made in code would go back to its defaults. It has no event for a clone, so the method that ends one is wrapped:
 * once for a page, and with no effect on other scripts.
 */
export function copyOnClone(script: Script): void {
    const prototype = ScriptComponent.prototype as unknown as Scripts;
    Object.defineProperty(script, COPIED, { value: true });
    if (!(COPIED in prototype)) {
        const resolve = prototype.resolveDuplicatedEntityReferenceProperties;
        Object.defineProperty(prototype, COPIED, { value: true });
        prototype.resolveDuplicatedEntityReferenceProperties = function (this: Scripts, original, copies) {
            resolve.call(this, original, copies);
            for (const each of original.scripts.filter((candidate) => COPIED in candidate)) {
                copyScript(each, original, this, copies);
            }
        };
    }
}
