import { LIGHTFALLOFF_INVERSESQUARED, LIGHTTYPE_DIRECTIONAL, LIGHTTYPE_SPOT, Vec3, math } from 'playcanvas';
import type { AppBase, Entity, LightComponent } from 'playcanvas';

import type { BindingTarget } from '../gpu/bindings.js';
import { GpuTable } from '../gpu/gpu-table.js';

import { LIGHT_MASK_KINDS, LIGHT_TEXELS } from './shading-layout.js';

const LIGHT_FLOATS = 4 * LIGHT_TEXELS;
const FIRST_LAYER_BIT = 3;
const LAYER_BITS = 13;

const axis = /* @__PURE__ */ new Vec3();

/** The engine's mask and layers of a light or a mesh, in the bits of LIGHT_MASK_KINDS and LIGHT_MASK_LAYERS. */
export function lightMask(app: AppBase, mask: number, layerIds: readonly number[]): number {
    const { layerList } = app.scene.layers;
    let bits = mask & LIGHT_MASK_KINDS;
    for (let i = 0; i < layerList.length; i++) {
        bits |= layerIds.includes(layerList[i].id) ? 1 << (FIRST_LAYER_BIT + (i % LAYER_BITS)) : 0;
    }
    return bits;
}

/** Calls `visit` for each enabled light of an app. */
export function visitLights(app: AppBase, visit: (light: LightComponent) => void): void {
    const store = (app.systems.light?.store ?? {}) as Record<string, { entity: Entity }>;
    for (const id in store) {
        const { entity } = store[id];
        if (entity.enabled && entity.light?.enabled) {
            visit(entity.light);
        }
    }
}

/** An app's lights, however many, as shaders/shading/scene-lights.wgsl reads them. */
export class SceneLights {
    count = 0;

    private readonly table: GpuTable;
    private readonly record = new Float32Array(LIGHT_FLOATS);
    private floats = new Float32Array(LIGHT_FLOATS);
    private changed = false;

    /** @param wanted - Leaves out the lights that do not matter, whose changes then cost nothing. */
    constructor(
        private readonly app: AppBase,
        private readonly wanted: (light: LightComponent) => boolean = () => true
    ) {
        this.table = new GpuTable(app.graphicsDevice, 'sceneLights', 4);
    }

    /** Catches up with the scene, and says whether any light has changed. Call it before the first `bind`. */
    update(): boolean {
        const before = this.count;
        this.count = 0;
        this.changed = this.table.capacity === 0;
        visitLights(this.app, this.noteLight);
        if (this.changed) {
            this.table.assign(new Uint32Array(this.floats.buffer));
        }
        return this.changed || this.count !== before;
    }

    bind(target: BindingTarget): void {
        this.table.bind(target);
        target.setParameter('sceneLightCount', this.count);
    }

    destroy(): void {
        this.table.destroy();
    }

    private readonly noteLight = (component: LightComponent): void => {
        if (!this.describe(component) || !this.wanted(component)) {
            return;
        }
        const at = LIGHT_FLOATS * this.count++;
        if (at === this.floats.length) {
            const grown = new Float32Array(2 * at);
            grown.set(this.floats);
            this.floats = grown;
        }
        for (let i = 0; i < LIGHT_FLOATS; i++) {
            this.changed ||= this.floats[at + i] !== this.record[i];
        }
        this.floats.set(this.record, at);
    };

    /** Fills in `record`, and says whether the light gives any light. */
    private describe({ entity, light, layers, range }: LightComponent): boolean {
        const { record } = this;
        const directional = light.type === LIGHTTYPE_DIRECTIONAL;
        const spot = light.type === LIGHTTYPE_SPOT;
        (directional ? Vec3.ZERO : entity.getPosition()).toArray(record, 0);
        record[3] = directional ? 0 : range;
        record.set(light._colorLinear, 4);
        record[7] = Number(light.falloffMode === LIGHTFALLOFF_INVERSESQUARED);
        entity.getWorldTransform().getY(axis).normalize().mulScalar(-1);
        (directional || spot ? axis : Vec3.DOWN).toArray(record, 8);
        record[11] = lightMask(this.app, light.mask, layers);
        record[12] = spot ? Math.cos(light.innerConeAngle * math.DEG_TO_RAD) : -2;
        record[13] = spot ? Math.cos(light.outerConeAngle * math.DEG_TO_RAD) : -3;
        return record.every(Number.isFinite) && record[4] + record[5] + record[6] > 0 && (directional || range > 0);
    }
}
