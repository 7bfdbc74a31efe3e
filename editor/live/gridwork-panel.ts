import { Script } from 'playcanvas';

import { RuntimeSlot } from '../../scripts/gpu/runtime-slot.js';

import { LivePanel } from './live-panel.js';

/**
 * Shows a panel over the app, in Launch or in a build, that inspects and tunes every Gridwork component in the scene.
 * It can be on any entity.
 *
 * @example
 * app.root.addComponent('script').create(GridworkPanel);
 */
export class GridworkPanel extends Script {
    static override scriptName = 'gridworkPanel';

    /**
     * Whether the panel is folded to its title bar.
     *
     * @attribute
     * @type {boolean}
     */
    folded = false;

    /**
     * Puts the panel at the left of the window, and not at the right.
     *
     * @attribute
     * @type {boolean}
     */
    onLeft = false;

    private readonly runtime = new RuntimeSlot(this, 'GridworkPanel', () => new LivePanel(this));

    initialize(): void {
        this.runtime.start();
    }

    swap(old: Script): void {
        this.runtime.takeOver(old);
    }
}
