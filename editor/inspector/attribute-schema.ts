/** One attribute, as `@playcanvas/attribute-parser` describes it. */
export interface Attribute {
    type: string;
    array?: boolean;
    /** As the Editor saves it: vectors and colours are arrays. */
    default?: unknown;
    /** The members of a group, whose type is `json`. */
    schema?: (Attribute & { name: string })[];
    /** The heading that it is under. The build works this out: see tools/attribute-schema.js. */
    section?: string;
    title?: string;
    description?: string;
    placeholder?: string;
    assetType?: string;
    /** The channels of a curve that is a colour, such as `rgb`. */
    color?: string;
    min?: number;
    max?: number;
    step?: number;
    precision?: number;
    /** The entries of a dropdown, each an object with one key: `{ Label: value }`. */
    enum?: Record<string, boolean | number | string>[];
    /** A condition on the script's other attributes, such as `onHit === "bounce"`. */
    visibleif?: string;
    enabledif?: string;
}

/** The attributes of one script by name, in the order to show them. */
export type ScriptAttributes = Record<string, Attribute>;

/** The attributes of a module's scripts, by script name. */
export type AttributeSchema = Record<string, ScriptAttributes>;
