import type { Entity } from 'playcanvas';

import type { LbmLightVolume } from 'playcanvas-gridwork';
import {
    BooleanInput,
    LabelGroup,
    Readout,
    ScriptInspector,
    SliderInput,
    attributeSchema,
    createFold
} from 'playcanvas-gridwork/ui';

import { addSidebar } from '../common/sidebar.js';

/** What the sidebar works. */
export interface Props {
    volume: LbmLightVolume;
    door: Entity;
    sun: Entity;
    torch: Entity;
    smoke: Entity;
}

function createSwitch(text: string, id: string, thing: { enabled: boolean }): LabelGroup {
    const field = new BooleanInput({ id, type: 'toggle', value: thing.enabled });
    field.on('change', (on: boolean) => (thing.enabled = on));
    return new LabelGroup({ text, field });
}

function createSlider(
    text: string,
    id: string,
    [min, max, value]: number[],
    apply: (value: number) => void
): LabelGroup {
    const field = new SliderInput({ id, min, max, value, precision: 0 });
    field.on('change', apply);
    apply(value);
    return new LabelGroup({ text, field });
}

function createStatus(volume: LbmLightVolume): Readout {
    const readout = new Readout();
    volume.app.on('frameend', () => {
        const { stats, progress } = volume;
        readout.show({
            Settled: stats ? `${Math.floor(100 * progress)}%` : 'off',
            Cells: stats?.dimensions.join(' × ') ?? '',
            Memory: stats ? `${(stats.memoryBytes / 1e6).toFixed(1)} MB` : ''
        });
    });
    return readout;
}

export function addControls({ volume, door, sun, torch, smoke }: Props): void {
    const sidebar = addSidebar('Bounced light', volume.app.graphicsDevice);
    const { debugView, ...attributes } = attributeSchema.lbmLightVolume;
    const controls = [
        createSwitch('Light Volume', 'volume', volume),
        createSlider('Door', 'door', [0, 100, 80], (degrees) => door.setEulerAngles(0, degrees, 0)),
        createSwitch('Torch', 'torch', torch),
        createSwitch('Sun', 'sun', sun),
        createSlider('Sun Height', 'sun-height', [5, 80, 28], (degrees) => sun.setEulerAngles(90 - degrees, -84, 0)),
        createSwitch('Smoke', 'smoke', smoke),
        new ScriptInspector(volume, { debugView }),
        createStatus(volume),
        createFold('LbmLightVolume', () => [new ScriptInspector(volume, attributes)])
    ];
    controls.forEach((control) => sidebar.append(control));
}
