import {
    ADDRESS_CLAMP_TO_EDGE,
    CULLFACE_BACK,
    CULLFACE_FRONT,
    Color,
    FRONTFACE_CW,
    MASK_AFFECT_LIGHTMAPPED,
    MASK_BAKE,
    SEMANTIC_COLOR,
    StandardMaterial,
    math
} from 'playcanvas';
import type { AppBase, MeshInstance, Texture } from 'playcanvas';

import { lightMask } from '../../shading/scene-lights.js';
import {
    SURFACE_BACK_VISIBLE,
    SURFACE_FRONT_VISIBLE,
    SURFACE_MAP_CLAMPED,
    SURFACE_MAP_SECOND_UV,
    SURFACE_MAP_VERTEX_COLOR,
    SURFACE_MAP_VERTEX_GAMMA,
    SURFACE_TEXELS
} from '../light-layout.js';

import type { LightMesh } from './light-meshes.js';

export const SURFACE_FLOATS = 4 * SURFACE_TEXELS;

/** Where a record names its corners, and the thumbnails of its two maps. */
export const CORNERS_AT = 7;
export const THUMBNAILS_AT = [11, 19];

/** Only its shader knows how a material of another kind looks. */
const UNKNOWN_ALBEDO = [0.5, 0.5, 0.5];

type Slot = 'diffuse' | 'emissive';

/** How a mesh looks to the lattice. */
export interface SurfaceRecord {
    /** As light-layout.ts lists them, with -1 for the corners and the thumbnails. */
    readonly floats: Float32Array;
    readonly maps: (Texture | null)[];
    readonly needsCorners: boolean;
}

/** A mesh instance's own value for a colour of its material, if it has one. */
export function colorOverride(meshInstance: MeshInstance, slot: Slot): ArrayLike<number> | undefined {
    const parameter = meshInstance.getParameter(slot === 'diffuse' ? 'material_diffuse' : 'material_emissive');
    return (parameter as { data?: ArrayLike<number> } | undefined)?.data;
}

function linearColor(meshInstance: MeshInstance, material: StandardMaterial, slot: Slot, scale: number): number[] {
    const channels = Array.from(colorOverride(meshInstance, slot) ?? new Color().linear(material[slot]).toArray());
    return channels.slice(0, 3).map((channel) => math.clamp(scale * channel || 0, 0, 1e9));
}

function describeMap({ mesh }: MeshInstance, material: StandardMaterial, slot: Slot): number[] {
    const tiling = material[`${slot}MapTiling`];
    const offset = material[`${slot}MapOffset`];
    const angle = material[`${slot}MapRotation`] * math.DEG_TO_RAD;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const hasColors = mesh?.vertexBuffer?.format.elements.some(({ name }) => name === SEMANTIC_COLOR);
    const flags =
        (material[`${slot}MapUv`] === 1 ? SURFACE_MAP_SECOND_UV : 0) +
        (material[`${slot}Map`]?.addressU === ADDRESS_CLAMP_TO_EDGE ? SURFACE_MAP_CLAMPED : 0) +
        (hasColors && material[`${slot}VertexColor`] ? SURFACE_MAP_VERTEX_COLOR : 0) +
        (material.vertexColorGamma ? SURFACE_MAP_VERTEX_GAMMA : 0);
    const rowU = [cos * tiling.x, -sin * tiling.y, offset.x];
    const rowV = [sin * tiling.x, cos * tiling.y, 1 - tiling.y - offset.y];
    return [...rowU, -1, ...rowV, flags];
}

export function describeSurface(app: AppBase, { meshInstance, owner }: LightMesh): SurfaceRecord {
    const material = meshInstance.material as NonNullable<MeshInstance['material']>;
    const sides = [SURFACE_FRONT_VISIBLE, SURFACE_BACK_VISIBLE];
    const [front, back] = material.frontFace === FRONTFACE_CW ? sides.reverse() : sides;
    const visible = (material.cull === CULLFACE_FRONT ? 0 : front) + (material.cull === CULLFACE_BACK ? 0 : back);

    // A baked light is not in a lightmapped mesh's mask, but is in its lightmap.
    const { mask } = meshInstance;
    const lit = lightMask(app, mask & MASK_AFFECT_LIGHTMAPPED ? mask | MASK_BAKE : mask, owner.layers);
    const floats = new Float32Array(SURFACE_FLOATS);
    if (!(material instanceof StandardMaterial)) {
        floats.set([...UNKNOWN_ALBEDO, visible + lit, 0, 0, 0, -1]);
        return { floats, maps: [], needsCorners: false };
    }
    const mapped = [describeMap(meshInstance, material, 'diffuse'), describeMap(meshInstance, material, 'emissive')];
    const maps = [material.diffuseMap, material.emissiveMap];
    floats.set([...linearColor(meshInstance, material, 'diffuse', 1), visible + (material.useLighting ? lit : 0)]);
    floats.set(
        [...linearColor(meshInstance, material, 'emissive', material.emissiveIntensity), -1, ...mapped.flat()],
        4
    );
    return {
        floats,
        maps,
        needsCorners: maps.some(Boolean) || mapped.some((map) => map[7] & SURFACE_MAP_VERTEX_COLOR)
    };
}
