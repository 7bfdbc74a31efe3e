import type { AppBase, EventHandle, GraphicsDevice, Script } from 'playcanvas';

import { appShared } from './app-shared.js';

/** How long a call waits for a lost device. Time in a hidden tab does not count, as browsers restore none there. */
const PATIENCE_SECONDS = 60;

/** One that has things on the GPU. */
export interface DeviceUser {
    /** Gives them up, and keeps what it needs to go on. */
    suspend(): void;

    /** Goes on from there. The device is still lost, but no frame runs until it is back. */
    start(): unknown;
}

/**
 * Starts an app's components afresh when its device is lost. The engine brings buffers and textures back, but empty.
 * All are suspended before any starts, so that nothing that they share outlives the loss.
 */
export class DeviceLoss {
    static of(app: AppBase): DeviceLoss {
        return appShared(app, 'deviceLoss', () => new DeviceLoss(app.graphicsDevice));
    }

    /** Whether the engine has given up, which it says only once. */
    final = false;

    private readonly users = new Set<DeviceUser>();
    private readonly shared = new Map<string, unknown>();
    private listeners: EventHandle[] | null = null;

    private constructor(private readonly device: GraphicsDevice) {}

    add(user: DeviceUser): void {
        this.users.add(user);
        this.listeners ??= [
            this.device.on('devicelost', this.renew, this),
            this.device.on('devicerestorefailed', () => (this.final = true))
        ];
    }

    delete(user: DeviceUser): void {
        if (this.users.delete(user) && this.users.size === 0) {
            this.listeners?.forEach((listener) => listener.off());
            this.listeners = null;
        }
    }

    /** Like `appShared`, but a loss replaces the object: work that was under way then finishes on the old one. */
    share<T>(name: string, create: () => T): T {
        const value = (this.shared.get(name) as T | undefined) ?? create();
        this.shared.set(name, value);
        return value;
    }

    private renew(): void {
        const users = [...this.users];
        users.forEach((user) => user.suspend());
        this.shared.clear();
        users.forEach((user) => user.start());
    }
}

/** For work that has waited, and may find its device gone. RuntimeSlot asks again once it is back. */
export function requireDevice(device: GraphicsDevice): void {
    if (device.isContextLost()) {
        throw new Error('The graphics device was lost.');
    }
}

/** Waits until a lost device is back, or a script stops. Gives false if the engine gives up, or time runs out. */
export function whenRestored(device: GraphicsDevice, script: Script): Promise<boolean> {
    if (DeviceLoss.of(script.app).final) {
        return Promise.resolve(false);
    }
    return new Promise((resolve) => {
        let seconds = 0;
        const timer = setInterval(() => !document.hidden && ++seconds >= PATIENCE_SECONDS && finish(false), 1000);
        const listeners = [
            device.on('devicerestored', () => finish(true)),
            device.on('devicerestorefailed', () => finish(false)),
            script.on('disable', () => finish(true)),
            script.on('destroy', () => finish(true))
        ];
        function finish(askAgain: boolean): void {
            clearInterval(timer);
            listeners.forEach((listener) => listener.off());
            resolve(askAgain);
        }
    });
}
