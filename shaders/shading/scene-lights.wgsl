#constants "../../scripts/shading/shading-layout.ts"
#include "../gpu/texel.wgsl"

// See scripts/shading/scene-lights.ts.
var sceneLights: texture_2d<u32>;
var<uniform> sceneLightCount: u32;

// What one light gives a point, shadows apart.
struct SceneLight {
    // On a surface that faces it, in the units of the engine's dDiffuseLight.
    irradiance: vec3f,

    // Of unit length, towards the light.
    direction: vec3f,

    // Zero for a directional light.
    distance: f32,
    inverseSquare: bool,
    mask: u32
}

fn sceneLightTexel(index: u32, part: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(sceneLights, gpuTexel(LIGHT_TEXELS * index + part), 0));
}

// The falloff and the cone are the engine's. A spot's beam is widened to a radius of at least twice `blur`, and dimmed to
// carry the same flux, so that points that far apart cannot miss it.
fn sceneLightBlurred(index: u32, position: vec3f, blur: f32) -> SceneLight {
    let place = sceneLightTexel(index, 0u);
    let offset = place.xyz - position;
    let distance = max(length(offset), 1e-6);
    let directional = place.w == 0.0;
    if (!directional && distance >= place.w) {
        return SceneLight(vec3f(0.0), offset / distance, distance, false, 0u);
    }
    let color = sceneLightTexel(index, 1u);
    let axis = sceneLightTexel(index, 2u);
    if (directional) {
        return SceneLight(color.rgb, -axis.xyz, 0.0, false, u32(axis.w));
    }
    let cone = sceneLightTexel(index, 3u);
    let share = distance / place.w;
    let window = 1.0 - share * share * share * share;
    let falloff = select(1.0 - share, 16.0 * window * window / (distance * distance + 1.0), color.w > 0.0);
    let outer = max(cone.y - 2.0 * blur * blur / (distance * distance), min(cone.y, -1.0));
    let inCone = saturate((-dot(offset, axis.xyz) / distance - outer) / max(cone.x - outer, 1e-7));
    let beam = smoothstep(0.0, 1.0, inCone) * (2.0 - cone.x - cone.y) / max(2.0 - cone.x - outer, 1e-9);
    return SceneLight(color.rgb * falloff * beam, offset / distance, distance, color.w > 0.0, u32(axis.w));
}

fn sceneLightAt(index: u32, position: vec3f) -> SceneLight {
    return sceneLightBlurred(index, position, 0.0);
}

fn sceneLightReaches(light: SceneLight, surfaceMask: u32) -> bool {
    let both = light.mask & surfaceMask;
    return (both & LIGHT_MASK_KINDS) != 0u && (both & LIGHT_MASK_LAYERS) != 0u;
}
