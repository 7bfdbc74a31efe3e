import { assemble } from './shader-module.js';
import type { ShaderModule } from './shader-module.js';

const SWITCH = /^var<private> (\w+): bool = false;/gm;

/**
 * The features that a shader is compiled with. A shader declares one as `var<private> name: bool = false;` and never
 * assigns to it. It becomes a constant here, so the driver drops the branch that is not taken.
 */
export class ShaderSwitches {
    /** Names the present setting. */
    key = '';

    private readonly on = new Set<string>();

    set(name: string, on: boolean): void {
        if (on !== this.on.has(name)) {
            this.on[on ? 'add' : 'delete'](name);
            this.key = [...this.on].sort().join();
        }
    }

    /** A module and all that it includes as one, with the switches fixed. */
    apply(module: ShaderModule): ShaderModule {
        let glsl = assemble(module, 'glsl');
        const wgsl = assemble(module, 'wgsl').replace(SWITCH, (_, name) => {
            const constant = `${name} = ${this.on.has(name)};`;
            glsl = glsl.replace(`bool ${name} = false;`, `const bool ${constant}`);
            return `const ${constant}`;
        });
        return { ...module, includes: [], wgsl, glsl };
    }
}
