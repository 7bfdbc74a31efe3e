import type { GraphicsDevice } from 'playcanvas';

import { Panel } from 'playcanvas-gridwork/ui';

import { createBackEndSwitch } from './back-end-switch.js';

/** If so, a sidebar starts folded so as not to hide the scene. */
export const isWindowNarrow = innerWidth < 700;

/** Puts a sidebar on the page, with the switch of back ends in it. */
export function addSidebar(headerText: string, device: GraphicsDevice): Panel {
    const collapsed = isWindowNarrow;
    const sidebar = new Panel({ class: 'gridwork-panel', headerText, collapsible: true, collapsed });
    sidebar.append(createBackEndSwitch(device));
    document.body.append(sidebar.dom);
    return sidebar;
}
