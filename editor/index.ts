import '@playcanvas/pcui/styles';

export type { Attribute, AttributeSchema, ScriptAttributes } from './attribute-schema.js';
export * from './docking/index.js';
export { Readout } from './readout.js';
export { ScriptInspector } from './script-inspector.js';

// PCUI is bundled in, so a page builds the rest of its panel from this copy and not from a second one.
export { BooleanInput, Button, Container, InfoBox, LabelGroup, Panel, SelectInput } from '@playcanvas/pcui';
