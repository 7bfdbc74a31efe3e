import type { GpuParticleEmitter } from 'playcanvas-gridwork';
import {
    attributeSchema,
    BooleanInput,
    createButtonRow,
    createFold,
    LabelGroup,
    Panel,
    ScriptInspector
} from 'playcanvas-gridwork/ui';

import { scaleAttribute } from '../common/scale-attribute.js';
import { addSidebar } from '../common/sidebar.js';

import { LENGTH_ATTRIBUTES } from './foam-jet.js';
import type { Framing } from './framing.js';
import { createLiveCounts } from './live-counts.js';
import type { Stage } from './stage.js';

/** The sample's switches, live counts and inspectors. */
export function addFoamSidebar(stage: Stage, emitter: GpuParticleEmitter, openFile: () => void): void {
    const { collide, ...attributes } = attributeSchema.gpuParticleEmitter;
    const emitterPanel = new Panel({ headerText: 'GpuParticleEmitter', collapsible: true, collapsed: true });
    stage.on('frame', ({ scale }: Framing) => {
        const lengths = LENGTH_ATTRIBUTES.map((name) => [name, scaleAttribute(attributes[name], scale)]);
        emitterPanel.clear();
        emitterPanel.append(new ScriptInspector(emitter, { ...attributes, ...Object.fromEntries(lengths) }));
    });

    const sidebar = addSidebar('Foam jet', emitter.app.graphicsDevice);
    [
        new ScriptInspector(emitter, { collide: { ...collide, title: 'Collisions' } }),
        createInsideSwitch(stage),
        createButtonRow({ 'Open .glb': openFile, Room: () => stage.showRoom(), Clear: () => emitter.reset() }),
        createLiveCounts(emitter.app, emitter, stage.collider),
        emitterPanel,
        createFold('GridCollider', () => [new ScriptInspector(stage.collider, attributeSchema.gridCollider)])
    ].forEach((child) => sidebar.append(child));
}

/** Lets the user overrule the guess of whether a model is a place or a thing. */
function createInsideSwitch(stage: Stage): LabelGroup {
    const toggle = new BooleanInput({ id: 'inside', type: 'toggle' });
    const row = new LabelGroup({ text: 'View From Inside', field: toggle });
    toggle.on('change', (inside: boolean) => {
        if (inside !== stage.viewedFromInside) {
            stage.viewModel(inside);
        }
    });
    stage.on('frame', () => {
        row.hidden = !stage.modelBounds;
        toggle.value = stage.viewedFromInside;
    });
    return row;
}
