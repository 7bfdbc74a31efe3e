// A particle's fragments: the built-in pictures, and what each kind of blending needs of a colour.

var<private> spriteIsDroplet: bool = false;
var<private> spriteIsGlow: bool = false;
var<private> spriteIsPremultiplied: bool = false;
var<private> spriteIsPartlyAdditive: bool = false;
var<private> spriteIsOpaque: bool = false;
var<private> spriteBlendsByColor: bool = false;

// The colour that changes nothing, for the kinds of blending that take no notice of alpha.
var<uniform> spriteNeutral: f32;

// How far a particle hides what is behind it, from 0 for one that only adds light to 1.
var<uniform> spriteSolidity: f32;

// The share of the fog's colour that a particle takes on. One that only adds light must fade to nothing.
fn spriteFogShare(coverage: f32) -> f32 {
    return select(spriteSolidity, coverage, spriteIsPremultiplied);
}

// `fog` is the light that a volume's fog adds in front of a particle, and the share that it lets through.
fn spriteThroughFog(color: vec3f, coverage: f32, fog: vec4f) -> vec3f {
    return fog.a * color + select(spriteFogShare(coverage) * fog.rgb, vec3f(spriteNeutral * (1.0 - fog.a)), spriteBlendsByColor);
}

// A formula is cheaper than a texture, and sharp at any size. Outside the circle it is clear.
fn spritePicture(uv: vec2f) -> vec4f {
    let point = 2.0 * uv - 1.0;
    let inside = saturate(1.0 - dot(point, point));
    if (spriteIsGlow) {
        return vec4f(1.0, 1.0, 1.0, inside * inside);
    }
    if (spriteIsDroplet) {
        // Lit from the upper left, so that a mass of them shows its shape.
        let edge = min(1.43 * inside, 1.0);
        return vec4f(vec3f(min(0.56 - 0.14 * point.x - 0.26 * point.y + 0.38 * inside, 1.0)), edge * edge * (3.0 - 2.0 * edge));
    }
    return vec4f(1.0);
}

// `coverage` is the picture's alpha, and `opacity` the particle's.
fn spriteBlend(color: vec3f, coverage: f32, opacity: f32) -> vec4f {
    let alpha = coverage * opacity;
    if (spriteIsPremultiplied) {
        return vec4f(color * opacity, alpha);
    }
    if (spriteIsPartlyAdditive) {
        return alpha * vec4f(color, spriteSolidity);
    }
    if (spriteBlendsByColor) {
        // The target's alpha is blended in the same way.
        return vec4f(mix(vec3f(spriteNeutral), color, alpha), spriteNeutral);
    }
    return vec4f(color, select(alpha, 1.0, spriteIsOpaque));
}
