export { DockingPanel } from './docking-panel.js';
export type { DockingPanelOptions } from './docking-panel.js';
