// Written during the build by tools/rollup-editor.js.

declare module 'gridwork:schema' {
    const schema: unknown;
    export default schema;
}

declare module 'gridwork:bundles' {
    /** The text of each bundle, by its file name. */
    const bundles: Record<string, string>;
    export default bundles;
}
