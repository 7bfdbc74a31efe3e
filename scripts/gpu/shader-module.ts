/** One file of shaders/, as the build translates it. */
export interface ShaderModule {
    readonly name: string;
    readonly includes: readonly ShaderModule[];
    readonly wgsl: string;
    readonly glsl: string;
}

/** The text of a module after that of all that it includes, each once. */
export function assemble(root: ShaderModule, language: 'wgsl' | 'glsl'): string {
    const texts = new Set<string>();
    const visit = (module: ShaderModule): void => {
        module.includes.forEach(visit);
        texts.add(module[language]);
    };
    visit(root);
    return [...texts].join('\n');
}
