export { DockingAnalyzer } from './docking-analyzer.js';
export type * from './docking-result.js';
