#include "../shading/volume-fog.wgsl"
#include "shares.wgsl"

// The light that fog adds in front of the pixel being shaded, and the share that it lets through.
var<private> fogSeen: vec4f;
