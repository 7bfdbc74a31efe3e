import type { GraphicsDevice } from 'playcanvas';

import { Panel } from 'playcanvas-gridwork/ui';

import { createBackEndSwitch } from './back-end-switch.js';

/** On a window narrower than this, in pixels, the sidebar starts folded so as not to hide the scene. */
const NARROW_WINDOW = 700;

/** Puts a sidebar on the page, with the switch of back ends in it. */
export function addSidebar(headerText: string, device: GraphicsDevice): Panel {
    const collapsed = innerWidth < NARROW_WINDOW;
    const sidebar = new Panel({ id: 'sidebar', class: 'gridwork-panel', headerText, collapsible: true, collapsed });
    sidebar.append(createBackEndSwitch(device));
    document.body.append(sidebar.dom);
    return sidebar;
}
