#constants "../../scripts/particles/particle-layout.ts"
#include "window.wgsl"

var<uniform> billboardSize: f32;
var<uniform> billboardLifetime: f32;

// The last share of a life, in which a particle fades out.
const BILLBOARD_FADE: f32 = 0.2;

struct BillboardCorner {
    position: vec3f,
    uv: vec2f,
    alpha: f32
}

// `vertex` holds the corner, from -1 to 1, and the quad's place in its instance. The quad of a dead particle has no
// area. The young are drawn last, over the old.
fn billboardCorner(vertex: vec3f, instance: u32, view: mat4x4f) -> BillboardCorner {
    let particle = particleByAge(BILLBOARD_QUADS_PER_INSTANCE * instance + u32(vertex.z));
    let radius = select(0.5 * billboardSize, 0.0, particlePhase(particle) == PARTICLE_DEAD);
    let offset = vec3f(radius * vertex.xy, 0.0) * mat3x3f(view[0].xyz, view[1].xyz, view[2].xyz);
    let alpha = saturate((1.0 - particle.age / billboardLifetime) / BILLBOARD_FADE);
    return BillboardCorner(particleOrigin(particle) + (particle.position + offset), vec2f(0.5, -0.5) * vertex.xy + 0.5, alpha);
}
