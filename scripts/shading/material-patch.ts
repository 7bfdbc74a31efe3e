import { SHADERLANGUAGE_GLSL, SHADERLANGUAGE_WGSL, ShaderChunks } from 'playcanvas';
import type { GraphicsDevice, Material } from 'playcanvas';

import { includedModules } from '../gpu/shader-module.js';
import type { ShaderModule } from '../gpu/shader-module.js';

const FORWARD = 'litForwardBackendPS';

/** The places in the engine's shaders where statements can go: each follows what its pattern matches in its chunk. */
const SLOTS = {
    /** Before any lighting. `litArgs_albedo`, `litArgs_gloss` and the rest are as the material left them. */
    surface: { chunk: FORWARD, anchor: /evaluateBackend\(\).*/ },

    /** `dDiffuseLight` holds the ambient light alone. A lightmap that includes ambient light skips this slot. */
    ambient: { chunk: FORWARD, anchor: /addAmbient\(litArgs_worldNormal\);/ },

    /** All light is in, and is about to be combined with `litArgs_albedo` and `litArgs_emission`. */
    lit: { chunk: FORWARD, anchor: /(?=\n\s*#include "endPS")/ },

    /** Of the engine's own particles. `localPos` holds the vertex, in the world. */
    particleVertex: { chunk: 'particle_shaderVS', anchor: /#include "particle_cpu_endVS"\s*#endif/ },

    /** `rgb` holds the pixel's linear colour. */
    particleColor: { chunk: 'particle_shaderPS', anchor: /(?=\n\s*#include "particle_endPS")/ }
};

export interface MaterialExtension {
    /** Switches it on in a material. The engine caches shaders by it, so it must always stand for the same code. */
    readonly define: string;
    readonly shader: ShaderModule;

    /** The name of a vector of four floats that passes from a vertex slot to a pixel's. */
    readonly varying?: string;

    /** Statements that are valid in both languages, but for an engine's `uniform.x` and a vertex's `output.x`. */
    readonly slots: Partial<Record<keyof typeof SLOTS, string>>;
}

/** Two extensions of one material may include the same file. */
function declareOnce(module: ShaderModule, language: 'wgsl' | 'glsl'): string {
    const guard = `GRIDWORK_FILE_${module.name.replaceAll('-', '_')}`;
    return `#ifndef ${guard}\n#define ${guard}\n${module[language]}\n#endif`;
}

/** The new text of each chunk that an extension has not yet gone into. */
function extend(
    chunks: Map<string, string>,
    extension: MaterialExtension,
    language: 'wgsl' | 'glsl'
): Map<string, string> {
    const { define, shader, varying, slots } = extension;
    const guarded = (code: string): string => `\n#ifdef ${define}\n${code}\n#endif\n`;
    const declarations = includedModules(shader).map((module) => declareOnce(module, language));
    if (varying) {
        declarations.push(language === 'wgsl' ? `varying ${varying}: vec4f;` : `varying vec4 ${varying};`);
    }
    const extended = new Map<string, string>();
    for (const [slot, statements] of Object.entries(slots)) {
        const { chunk, anchor } = SLOTS[slot as keyof typeof SLOTS];
        const original = chunks.get(chunk) as string;
        if (!anchor.test(original)) {
            throw new Error(
                `the global shader chunk ${chunk} has no place for its ${slot} code. Base your copy on the engine's.`
            );
        }
        if (!original.includes(`#ifdef ${define}\n`)) {
            const code = language === 'wgsl' ? statements : statements.replace(/\b(?:uniform|output)\./g, '');
            const text = extended.get(chunk) ?? guarded(declarations.join('\n')) + original;
            extended.set(
                chunk,
                text.replace(anchor, (found) => found + guarded(code))
            );
        }
    }
    return extended;
}

/**
 * Adds code to chosen materials of the engine's. It goes into a global chunk, behind a define, so a material's own
 * chunks are not touched. Its inputs are bound through `device.scope`, or `meshInstance.setParameter`.
 *
 * @example
 * const patch = new MaterialPatch(device, {
 *     define: 'GRIDWORK_TINT',
 *     shader: tintShader,
 *     slots: { surface: 'litArgs_albedo = tintAlbedo(litArgs_albedo, vPositionW);' }
 * });
 * patch.add(material);
 */
export class MaterialPatch {
    private readonly patched = new Set<Material>();

    /** Throws if a user's copy of the chunk lacks a slot. */
    constructor(
        device: GraphicsDevice,
        private readonly extension: MaterialExtension
    ) {
        // The text stays for good. It is inert without the define, which a clone of a material may still carry.
        for (const language of [SHADERLANGUAGE_GLSL, SHADERLANGUAGE_WGSL] as const) {
            const chunks = ShaderChunks.get(device, language);
            extend(chunks, extension, language).forEach((text, chunk) => chunks.set(chunk, text));
        }
    }

    get materials(): ReadonlySet<Material> {
        return this.patched;
    }

    /** Costs next to nothing for a material that has it already. */
    add(material: Material): void {
        this.patched.add(material);
        this.setDefine(material, true);
    }

    delete(material: Material): void {
        if (this.patched.delete(material)) {
            this.setDefine(material, false);
        }
    }

    /** Restores every material. */
    clear(): void {
        this.patched.forEach((material) => this.delete(material));
    }

    private setDefine(material: Material, on: boolean): void {
        if (material.getDefine(this.extension.define) !== on) {
            material.setDefine(this.extension.define, on);
            material.update();
        }
    }
}
