import { SHADERLANGUAGE_GLSL, SHADERLANGUAGE_WGSL, ShaderChunks } from 'playcanvas';
import type { GraphicsDevice, Material } from 'playcanvas';

import { includedModules } from '../gpu/shader-module.js';
import type { ShaderModule } from '../gpu/shader-module.js';

const CHUNK = 'litForwardBackendPS';

/** The places in the engine's forward shader where statements can go: each follows what its pattern matches. */
const SLOTS = {
    /** Before any lighting. `litArgs_albedo`, `litArgs_gloss` and the rest are as the material left them. */
    surface: /evaluateBackend\(\).*/,

    /** `dDiffuseLight` holds the ambient light alone. A lightmap that includes ambient light skips this slot. */
    ambient: /addAmbient\(litArgs_worldNormal\);/,

    /** All light is in, and is about to be combined with `litArgs_albedo` and `litArgs_emission`. */
    lit: /(?=\n\s*#include "endPS")/
};

export interface MaterialExtension {
    /** Switches it on in a material. The engine caches shaders by it, so it must always stand for the same code. */
    readonly define: string;
    readonly shader: ShaderModule;

    /** Statements that are valid in both languages, except that they may read an engine uniform as `uniform.x`. */
    readonly slots: Partial<Record<keyof typeof SLOTS, string>>;
}

/** Two extensions of one material may include the same file. */
function declareOnce(module: ShaderModule, language: 'wgsl' | 'glsl'): string {
    const guard = `GRIDWORK_FILE_${module.name.replaceAll('-', '_')}`;
    return `#ifndef ${guard}\n#define ${guard}\n${module[language]}\n#endif`;
}

function extend(chunk: string, { define, shader, slots }: MaterialExtension, language: 'wgsl' | 'glsl'): string {
    const guarded = (code: string): string => `\n#ifdef ${define}\n${code}\n#endif\n`;
    for (const [slot, statements] of Object.entries(slots)) {
        const anchor = SLOTS[slot as keyof typeof SLOTS];
        if (!anchor.test(chunk)) {
            throw new Error(
                `the global shader chunk ${CHUNK} has no place for its ${slot} code. Base your copy on the engine's.`
            );
        }
        const code = language === 'wgsl' ? statements : statements.replaceAll('uniform.', '');
        chunk = chunk.replace(anchor, (found) => found + guarded(code));
    }
    const declarations = includedModules(shader).map((module) => declareOnce(module, language));
    return guarded(declarations.join('\n')) + chunk;
}

/**
 * Adds code to chosen StandardMaterials. It goes into the engine's global chunk, behind a define, so a material's own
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
            const chunk = chunks.get(CHUNK) as string;
            if (!chunk.includes(`#ifdef ${extension.define}\n`)) {
                chunks.set(CHUNK, extend(chunk, extension, language));
            }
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
