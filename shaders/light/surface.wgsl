#constants "../../scripts/light/light-layout.ts"
#constants "../../scripts/grid/grid-layout.ts"
#include "../grid/trace-scene.wgsl"
#include "lattice.wgsl"

var surfaceRecords: texture_2d<u32>;
var surfaceCorners: texture_2d<u32>;
var surfaceThumbnails: texture_2d<u32>;
var<uniform> surfaceMaxAlbedo: f32;

// What a ray found. A face that the engine culls is black.
struct Surface {
    albedo: vec3f,
    emission: vec3f,
    mask: u32
}

// Traces from a point of lattice space along a path in it.
fn surfaceTrace(start: vec3f, path: vec3f, skip: u32) -> TraceHit {
    return traceScene(TraceQuery(latticeOrigin, latticeAxes * start, latticeAxes * path, 0.0, 0.0, vec3f(0.0), skip));
}

fn surfaceTexel(body: u32, part: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(surfaceRecords, gpuTexel(SURFACE_TEXELS * body + part), 0));
}

fn surfaceRows(body: u32) -> mat3x4f {
    return mat3x4f(bitcast<vec4f>(bodyTexel(body, 0u)), bitcast<vec4f>(bodyTexel(body, 1u)), bitcast<vec4f>(bodyTexel(body, 2u)));
}

fn surfaceIsDrawn(hit: TraceHit) -> bool {
    let front = vec3f(gridTriangleTexel(hit.triangle).w, gridTriangleTexel(hit.triangle + 1u).w, gridTriangleTexel(hit.triangle + 2u).w);
    let side = select(u32(SURFACE_BACK_VISIBLE), u32(SURFACE_FRONT_VISIBLE), dot((surfaceRows(hit.body) * front).xyz, hit.normal) > 0.0);
    return (u32(surfaceTexel(hit.body, 0u).w) & side) != 0u;
}

fn surfaceBarycentrics(hit: TraceHit, local: vec3f) -> vec3f {
    let rows = surfaceRows(hit.body);
    let point = vec4f(latticeOrigin - vec3f(rows[0].w, rows[1].w, rows[2].w) + latticeAxes * local, 0.0) * rows;
    let a = gridTriangleTexel(hit.triangle);
    let b = gridTriangleTexel(hit.triangle + 1u);
    let c = gridTriangleTexel(hit.triangle + 2u);
    let toCorners = mat3x3f(a.xyz - point, b.xyz - point, c.xyz - point);
    let areas = mat3x3f(cross(toCorners[1], toCorners[2]), cross(toCorners[2], toCorners[0]), cross(toCorners[0], toCorners[1]));
    let weights = max(vec3f(a.w, b.w, c.w) * areas, vec3f(1e-20));
    return weights / dot(weights, vec3f(1.0));
}

// What a map and the vertex colours multiply a colour by.
fn surfaceTint(body: u32, part: u32, uvs: vec4f, vertexColor: vec3f) -> vec3f {
    let first = surfaceTexel(body, part);
    let second = surfaceTexel(body, part + 1u);
    let flags = u32(second.w);
    var tint = select(vertexColor, pow(vertexColor + 1e-6, vec3f(2.2)), (flags & SURFACE_MAP_VERTEX_GAMMA) != 0u);
    tint = select(vec3f(1.0), tint, (flags & SURFACE_MAP_VERTEX_COLOR) != 0u);
    if (first.w >= 0.0) {
        let uv = vec3f(select(uvs.xy, uvs.zw, (flags & SURFACE_MAP_SECOND_UV) != 0u), 1.0) * mat2x3f(first.xyz, second.xyz);
        let pixel = vec2u(THUMBNAIL_SIDE * clamp(select(fract(uv), uv, (flags & SURFACE_MAP_CLAMPED) != 0u), vec2f(0.0), vec2f(0.999)));
        tint *= bitcast<vec4f>(textureLoad(surfaceThumbnails, vec2u(pixel.x + THUMBNAIL_SIDE * pixel.y, u32(first.w)), 0)).rgb;
    }
    return tint;
}

// `local` is where the hit is, in lattice space.
fn surfaceAt(hit: TraceHit, local: vec3f) -> Surface {
    let albedo = surfaceTexel(hit.body, 0u);
    let emission = surfaceTexel(hit.body, 1u);
    let drawn = f32(surfaceIsDrawn(hit));
    var surface = Surface(drawn * albedo.rgb, drawn * latticeUnit * emission.rgb, u32(albedo.w) & 0xffffu);
    if (emission.w >= 0.0) {
        let weights = surfaceBarycentrics(hit, local);
        let firstCorner = u32(emission.w) * 3u + hit.triangle - bodyTexel(hit.body, BODY_OFFSETS_TEXEL).x;
        var uvs = vec4f(0.0);
        var vertexColor = vec3f(0.0);
        for (var i = 0u; i < 3u; i++) {
            let corner = textureLoad(surfaceCorners, gpuTexel(firstCorner + i), 0);
            uvs += weights[i] * vec4f(bitcast<vec2f>(corner.xy), unpack2x16float(corner.z));
            vertexColor += weights[i] * unpack4x8unorm(corner.w).rgb;
        }
        surface.albedo *= surfaceTint(hit.body, 2u, uvs, vertexColor);
        surface.emission *= surfaceTint(hit.body, 4u, uvs, vertexColor);
    }
    surface.albedo = min(surface.albedo, vec3f(surfaceMaxAlbedo));
    return surface;
}
