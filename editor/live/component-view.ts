import { BooleanInput, Container, LabelGroup, TextAreaInput } from '@playcanvas/pcui';
import type { Element } from '@playcanvas/pcui';
import type { Script } from 'playcanvas';

import type { DockingAnalyzer, GpuParticleEmitter, GridCollider, LbmLightVolume } from 'playcanvas-gridwork';

import { DockingPanel } from '../docking/docking-panel.js';
import { ScriptInspector } from '../inspector/script-inspector.js';
import { attributeSchema } from '../schema.js';
import { writeTunedValues } from '../tuned-values.js';
import { createButtonRow, keepFresh } from '../widgets.js';

import { createLightView } from './light-view.js';
import { createNumbersView } from './numbers-view.js';

/** A press of Burst emits this share of an emitter's capacity. */
const BURST_SHARE = 0.1;

/** What a component shows above its attributes. */
const STATUS_VIEWS: Record<string, ((script: never) => Element[]) | undefined> = {
    gridCollider: (collider: GridCollider) => [createNumbersView(() => collider.stats)],
    dockingAnalyzer: (analyzer: DockingAnalyzer) => [new DockingPanel(analyzer)],
    lbmLightVolume: (volume: LbmLightVolume) => createLightView(volume),
    gpuParticleEmitter: (emitter: GpuParticleEmitter) => [
        createNumbersView(() => emitter.readCounts()),
        createButtonRow({
            Burst: () => emitter.burst(Math.ceil(BURST_SHARE * emitter.numParticles)),
            Reset: () => emitter.reset()
        })
    ]
};

/** The contents of a component's fold in the live panel. */
export function createComponentView(script: Script, name: string): Element[] {
    return [
        createEnabledSwitch(script),
        ...(STATUS_VIEWS[name]?.(script as never) ?? []),
        new ScriptInspector(script, attributeSchema[name]),
        createCopyView(script, name)
    ];
}

function createEnabledSwitch(script: Script): Element {
    const toggle = new BooleanInput({ type: 'toggle' });
    // Not on `change`: the switch also goes off when the entity is disabled, which must not disable the script.
    toggle.on('click', () => (script.enabled = toggle.value));
    keepFresh(toggle, () => (toggle.value = script.enabled));
    return new LabelGroup({ text: 'Enabled', field: toggle });
}

function createCopyView(script: Script, name: string): Element {
    // The text is shown too, since a page in a frame, or without HTTPS, may not write to the clipboard.
    const text = new TextAreaInput({ class: 'gridwork-copied', readOnly: true, hidden: true });
    const copy = async (): Promise<void> => {
        text.value = writeTunedValues(script, name, attributeSchema[name]);
        text.hidden = false;
        text.focus(true);
        await navigator.clipboard?.writeText(text.value).catch(() => null);
    };
    const view = new Container();
    view.append(createButtonRow({ 'Copy Values': copy }));
    view.append(text);
    return view;
}
