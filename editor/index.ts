import '@playcanvas/pcui/styles';

import { addStyles } from './styles.js';

addStyles();

export * from './docking/index.js';
export type { Attribute, AttributeSchema, ScriptAttributes } from './inspector/attribute-schema.js';
export { ScriptInspector } from './inspector/script-inspector.js';
export { GridworkPanel } from './live/gridwork-panel.js';
export { Readout } from './readout.js';
export { attributeSchema } from './schema.js';
export { chooseFile, createButtonRow, createFold } from './widgets.js';

// PCUI is bundled in, so a page builds the rest of its panel from this copy and not from a second one.
export {
    BooleanInput,
    Button,
    Container,
    InfoBox,
    Label,
    LabelGroup,
    Panel,
    SelectInput,
    SliderInput
} from '@playcanvas/pcui';
