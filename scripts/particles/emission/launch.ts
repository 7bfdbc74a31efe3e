import { math } from 'playcanvas';

import type { SwitchedTarget } from '../../gpu/switched-kernel.js';
import type { EmitterSettings } from '../emitter-settings.js';

/** Supplies shaders/particles/launch.wgsl: the shape, directions and speeds of an emitter, wherever it stands. */
export class Launch {
    private readonly size = new Float32Array(3);

    constructor(private readonly settings: EmitterSettings) {}

    /** How far from the emitter a particle can be born. */
    get reach(): number {
        const { emitterShape: shape, emitterExtents: sides, emitterRadius } = this.settings;
        if (shape === 'point' || shape === 'fan' || shape === 'mesh') {
            return 0;
        }
        return shape === 'box' ? Math.hypot(sides[0], sides[1], sides[2]) / 2 : emitterRadius;
    }

    bind(kernel: SwitchedTarget): void {
        const { emitterShape: shape, seed, speed, speedVariation, spreadAngle } = this.settings;
        kernel.setSwitch('launchFromCone', shape === 'cone');
        kernel.setSwitch('launchAsFan', shape === 'fan');
        kernel.setSwitch('launchFromDisc', shape === 'disc' || shape === 'ring');
        kernel.setSwitch('launchFromBox', shape === 'box');
        kernel.setSwitch('launchFromSphere', shape === 'sphere');
        kernel.setParameter('launchSeed', seed >>> 0);
        kernel.setParameter('launchSpeed', speed);
        kernel.setParameter('launchSpeedVariation', speedVariation);
        kernel.setParameter('launchConeHeight', 2 * Math.sin((spreadAngle * math.DEG_TO_RAD) / 4) ** 2);
        kernel.setParameter('launchSize', this.measure());
    }

    private measure(): Float32Array {
        const { size, settings } = this;
        const { emitterShape: shape, emitterRadius: radius, emitterRadiusInner: inner } = settings;
        if (shape === 'box') {
            size.set(settings.emitterExtents);
        } else if (shape === 'fan') {
            size[0] = settings.spreadAngle * math.DEG_TO_RAD;
            size[1] = settings.fanThickness * math.DEG_TO_RAD;
        } else {
            size[0] = radius;
            size[1] = shape === 'ring' || inner >= radius ? 1 : (inner / radius) ** (shape === 'sphere' ? 3 : 2);
        }
        return size;
    }
}
