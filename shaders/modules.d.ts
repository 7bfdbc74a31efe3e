declare module '*.wgsl' {
    // An ambient module cannot have a relative import statement.
    // eslint-disable-next-line @typescript-eslint/consistent-type-imports
    const shader: import('../scripts/gpu/shader-module.js').ShaderModule;
    export default shader;
}
