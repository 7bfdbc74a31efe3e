import { BoundingBox, Color, Mat4, Vec3, WireRenderer } from 'playcanvas';
import type { AppBase, Entity, RenderComponent } from 'playcanvas';

import { toPlainValue } from '../inspector/field.js';
import { attributeSchema } from '../schema.js';
import { savedDefaults } from '../tuned-values.js';

import { editor, scriptPath, selectedEntities } from './editor-api.js';
import { drawEmitter } from './emitter-outline.js';

type Values = Record<string, never>;
type Outline = (wire: WireRenderer, entity: Entity, values: Values) => void;

const OUTLINES: Record<string, [Color, Outline]> = {
    gpuParticleEmitter: [new Color(0.3, 0.8, 1), drawEmitter],
    dockingAnalyzer: [new Color(1, 0.3, 0.9), drawInsertionAxis],
    lbmLightVolume: [new Color(1, 0.85, 0.2), drawLightBox]
};

/** Draws the emitter shapes, insertion axes and light boxes of the selected entities, for one frame. */
export function drawOutlines(app: AppBase): void {
    for (const source of selectedEntities()) {
        for (const [name, [color, draw]] of Object.entries(OUTLINES)) {
            const { entity } = source.observer;
            const saved = source.get(`${scriptPath(name)}.attributes`) as Values | null;
            if (entity && saved) {
                const wire = Object.assign(new WireRenderer(app), { color, depthTest: false, segments: 48 });
                draw(wire, entity, valuesOf(name, saved, entity));
            }
        }
    }
}

/** Those of the preview if there is one, since they include what a preset supplies. An entity is the viewport's. */
function valuesOf(name: string, saved: object, entity: Entity): Values {
    const preview = entity.script?.get(name) as Values | null | undefined;
    const live = preview ? Object.keys(attributeSchema[name]).map((key) => [key, toPlainValue(preview[key])]) : [];
    const entities = Object.entries(saved)
        .filter(([key]) => attributeSchema[name][key]?.type === 'entity' && !attributeSchema[name][key].array)
        .map(([key, id]) => [key, editor.api.globals.entities.get(id)?.observer.entity]);
    return { ...savedDefaults(attributeSchema[name]), ...saved, ...Object.fromEntries([...entities, ...live]) };
}

/** An arrow through the part, the way that it goes in. */
function drawInsertionAxis(wire: WireRenderer, entity: Entity, { insertionAxis }: Values): void {
    const { center, halfExtents } = boundsUnder(entity);
    const along = entity.getWorldTransform().transformVector(new Vec3(insertionAxis as number[]));
    along.normalize().mulScalar(1.5 * halfExtents.length());
    wire.arrow(center.clone().sub(along), center.clone().add(along));
}

/** A size of zero fits the box to the scene, leaving out skies and outliers; this shows the most that it may cover. */
function drawLightBox(wire: WireRenderer, entity: Entity, { size }: Values): void {
    const halfExtents = new Vec3(size as number[]).mulScalar(0.5);
    if (halfExtents.equals(Vec3.ZERO)) {
        wire.box(boundsUnder(editor.api.globals.entities.root.observer.entity ?? entity));
    } else {
        wire.transform = new Mat4().setTRS(entity.getPosition(), entity.getRotation(), Vec3.ONE);
        wire.box(new BoundingBox(Vec3.ZERO, halfExtents));
    }
}

function boundsUnder(entity: Entity): BoundingBox {
    const [first, ...others] = (entity.findComponents('render') as RenderComponent[])
        .filter((render) => render.enabled && render.entity.enabled)
        .flatMap((render) => render.meshInstances.map(({ aabb }) => aabb));
    const bounds = first?.clone() ?? new BoundingBox(entity.getPosition());
    others.forEach((box) => bounds.add(box));
    return bounds;
}
