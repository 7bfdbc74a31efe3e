import { DEVICETYPE_WEBGL2, DEVICETYPE_WEBGPU } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

import { LabelGroup, SelectInput } from 'playcanvas-gridwork/ui';

import { reloadWithOption, requestedDevice } from './options.js';

/** A dropdown that shows the back end in use, which may not be the one asked for, and reloads the page on another. */
export function createBackEndSwitch(device: GraphicsDevice): LabelGroup {
    const fellBack = requestedDevice === DEVICETYPE_WEBGPU && !device.isWebGPU;
    const select = new SelectInput({
        id: 'back-end',
        options: [
            { t: fellBack ? 'WebGPU (unavailable)' : 'WebGPU', v: DEVICETYPE_WEBGPU },
            { t: 'WebGL2', v: DEVICETYPE_WEBGL2 }
        ],
        value: device.deviceType
    });
    select.on('change', (deviceType: string) => reloadWithOption('device', deviceType));
    return new LabelGroup({ text: 'Back End', field: select });
}
