// Written during the build by tools/rollup-editor.js.

declare module 'gridwork:schema' {
    const schema: unknown;
    export default schema;
}
