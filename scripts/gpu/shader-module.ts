/** One file of shaders/, as the build translates it. */
export interface ShaderModule {
    readonly name: string;

    /** The folder of shaders/ that it is in or under, if it is a file. */
    readonly folder?: string;
    readonly includes: readonly ShaderModule[];
    readonly wgsl: string;
    readonly glsl: string;
}

/** A module after all that it includes, each once. */
export function includedModules(root: ShaderModule): ShaderModule[] {
    return [...new Set([...root.includes.flatMap(includedModules), root])];
}

/** The text of a module after that of all that it includes. */
export function assemble(root: ShaderModule, language: 'wgsl' | 'glsl'): string {
    return includedModules(root)
        .map((module) => module[language])
        .join('\n');
}
