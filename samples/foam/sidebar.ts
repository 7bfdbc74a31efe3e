import type { GpuParticleEmitter } from 'playcanvas-gridwork';
import { BooleanInput, Button, Container, LabelGroup, Panel, ScriptInspector } from 'playcanvas-gridwork/ui';
import type { AttributeSchema } from 'playcanvas-gridwork/ui';

import { createBackEndSwitch } from '../common/back-end-switch.js';
import { scaleAttribute } from '../common/scale-attribute.js';

import { LENGTH_ATTRIBUTES } from './foam-jet.js';
import type { Framing } from './framing.js';
import { createLiveCounts } from './live-counts.js';
import type { Stage } from './stage.js';

/** On a window narrower than this, in pixels, the sidebar starts folded so as not to hide the scene. */
const NARROW_WINDOW = 700;

/** The sample's switches, live counts and inspectors. */
export function createSidebar(
    schema: AttributeSchema,
    stage: Stage,
    emitter: GpuParticleEmitter,
    openFile: () => void
): Panel {
    const { collide, ...emitterAttributes } = schema.gpuParticleEmitter;
    const sidebar = new Panel({
        id: 'sidebar',
        headerText: 'Foam jet',
        collapsible: true,
        collapsed: innerWidth < NARROW_WINDOW
    });

    const buttons = new Container({ class: 'buttons', flex: true, flexDirection: 'row' });
    buttons.append(createButton('Open .glb', openFile));
    buttons.append(createButton('Room', () => stage.showRoom()));
    buttons.append(createButton('Clear', () => emitter.reset()));

    const emitterPanel = new Panel({ headerText: 'GpuParticleEmitter', collapsible: true, collapsed: true });
    stage.on('frame', ({ scale }: Framing) => {
        const lengths = LENGTH_ATTRIBUTES.map((name) => [name, scaleAttribute(emitterAttributes[name], scale)]);
        emitterPanel.clear();
        emitterPanel.append(new ScriptInspector(emitter, { ...emitterAttributes, ...Object.fromEntries(lengths) }));
    });

    const colliderPanel = new Panel({ headerText: 'GridCollider', collapsible: true, collapsed: true });
    colliderPanel.append(new ScriptInspector(stage.collider, schema.gridCollider));

    sidebar.append(createBackEndSwitch(emitter.app.graphicsDevice));
    sidebar.append(new ScriptInspector(emitter, { collide: { ...collide, title: 'Collisions' } }));
    sidebar.append(createInsideSwitch(stage));
    sidebar.append(buttons);
    sidebar.append(createLiveCounts(emitter.app, emitter, stage.collider));
    sidebar.append(emitterPanel);
    sidebar.append(colliderPanel);
    return sidebar;
}

function createButton(text: string, onClick: () => void): Button {
    const button = new Button({ text });
    button.on('click', onClick);
    return button;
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
