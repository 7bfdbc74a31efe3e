import type { DockingAnalyzer } from 'playcanvas-gridwork';
import { attributeSchema, createButtonRow, createFold, DockingPanel, ScriptInspector } from 'playcanvas-gridwork/ui';
import type { DockingPanelOptions, Panel } from 'playcanvas-gridwork/ui';

import type { PoseControls } from './pose-controls.js';
import { addSidebar } from './sidebar.js';

interface SidebarOptions extends DockingPanelOptions {
    /** Puts the sample back as it started. */
    reset(): void;
    extras?: Panel[];
}

/** The sidebar of a docking sample: the choice of gizmo, the docking panel and the analyzer's attributes. */
export function addDockingSidebar(
    title: string,
    analyzer: DockingAnalyzer,
    controls: PoseControls,
    { reset, extras = [], search }: SidebarOptions
): void {
    const sidebar = addSidebar(title, analyzer.app.graphicsDevice);
    const buttons = createButtonRow({
        Move: () => controls.setMode('Move', analyzer.entity),
        Rotate: () => controls.setMode('Rotate', analyzer.entity),
        Reset() {
            controls.setMode('Move', analyzer.entity);
            reset();
        }
    });
    const fit = createFold('Fit', () => [new DockingPanel(analyzer, { search })], true);
    const settings = createFold('Settings', () => [new ScriptInspector(analyzer, attributeSchema.dockingAnalyzer)]);
    [buttons, ...extras, fit, settings].forEach((child) => sidebar.append(child));
}
