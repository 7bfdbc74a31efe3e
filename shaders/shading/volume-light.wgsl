#constants "../../scripts/shading/shading-layout.ts"
#include "volume-records.wgsl"

// The face of an ambient cube that a direction leans towards, on each axis.
fn volumeCubeFaces(first: vec4u, second: u32, towards: vec3f) -> mat3x3f {
    let x = vec3f(vec3i(first.xyz & vec3u(select(0xffu, 0xff00u, towards.x < 0.0)))) * select(1.0, 0x1p-8, towards.x < 0.0);
    let y = vec3f(vec3i(select(first.xyz, first.xyz >> vec3u(8u), towards.y < 0.0) & vec3u(0xff0000u))) * 0x1p-16;
    let z = vec3f(vec3i(vec3u(select(first.w, second, towards.z < 0.0)) & vec3u(0xffu, 0xff00u, 0xff0000u))) * vec3f(1.0, 0x1p-8, 0x1p-16);
    return mat3x3f(x * x, y * y, z * z);
}

// A blend of three faces understates how irradiance changes with the normal, so the other three take their part as
// spherical harmonics would have it. Like those it can ring, which the floor keeps from going black.
fn volumeCubeIrradiance(first: vec4u, second: u32, normal: vec3f) -> vec3f {
    let near = volumeCubeFaces(first, second, normal);
    let blend = near * (normal * normal);
    let sharpening = (near - volumeCubeFaces(first, second, -normal)) * (0.5 * (abs(normal) - normal * normal));
    return max(blend + sharpening, 0.5 * blend) * bitcast<f32>(((first.w & 0xff000000u) >> 1u) | ((second >> 24u) << 15u));
}

// One volume's irradiance, and the weight of the nodes that could give it. All arguments are in lattice space.
fn volumeGather(volume: i32, local: vec3f, normal: vec3f, facing: vec3f) -> vec4f {
    let fast = volumeRecord(volume, 4).w > 0.0;
    let cell = volumeCell(volume, local + 0.5 * facing);
    var sum = vec4f(0.0);

    // Where no node is in sight, the darkest of the likeliest stands in: it is never a leak, and seldom black.
    var standIn = vec4f(0.0, 0.0, 0.0, 9.0);

    // The fast read-out asks four nodes, and the rest only in a corner where none of those will do.
    for (var i = select(0, -4, fast); i < 8 && (i != 0 || sum.a == 0.0); i++) {
        let offset = vec3f(vec3i(i, i >> 1u, i >> 2u) & vec3i(1));
        let shares = mix(1.0 - cell.across, cell.across, offset);
        var corner = vec4f(offset, shares.x * shares.y * shares.z);
        if (i < 0) {
            corner = volumeTetrahedron(cell.across, i + 4);
        }
        let node = cell.corner + corner.xyz;
        let walls = volumeTexel(volume, node, 1.0);
        let irradiance = volumeCubeIrradiance(volumeTexel(volume, node, 0.0), walls.x, normal);

        let toPoint = local + 0.02 * facing - node;
        let behind = dot(local - node, facing) > 0.0;
        let buried = walls.y >= VOLUME_BURIED;
        var hidden = false;
        if (i >= 0) {
            hidden = volumeWallsHide(walls, toPoint, facing);
        }
        sum += select(corner.w + 1e-4, 0.0, behind | buried | hidden) * vec4f(irradiance, 1.0);

        let brightness = dot(irradiance, vec3f(1.0));
        let doubt = select(select(0.0, 2.0, behind), select(1.0, 3.0, behind | hidden), buried) + brightness / (brightness + 1.0);
        standIn = select(standIn, vec4f(irradiance, doubt), doubt < standIn.w);
    }
    return vec4f(select(standIn.rgb, sum.rgb / max(sum.a, 1e-9), sum.a > 0.0), sum.a);
}

// What the volumes give a point.
struct VolumeLight {
    // Already multiplied by the coverage, so the whole is irradiance + (1 - coverage) * the engine's ambient light.
    irradiance: vec3f,
    coverage: f32,

    // The share of the engine's direct light that remains.
    direct: f32,

    // The irradiance as the lattices hold it, before any volume's intensity.
    solved: vec3f
}

// `normal` is the one to shade with. `facing` is the surface's own, or zero for a point in the air.
fn volumeLightWithout(skipped: i32, position: vec3f, normal: vec3f, facing: vec3f) -> VolumeLight {
    var light = VolumeLight(vec3f(0.0), 0.0, 1.0, vec3f(0.0));
    for (var volume = 0; volume < volumeCount && light.coverage < 1.0; volume++) {
        let local = volumeLocal(volume, position, 1.0);
        let coverage = volumeCoverage(volume, local);
        if (coverage > 0.0 && volume != skipped) {
            let settings = volumeRecord(volume, 4);
            let cellSize = inverseSqrt(dot(volumeRecord(volume, 0).xyz, volumeRecord(volume, 0).xyz));
            let found = volumeGather(volume, local, cellSize * volumeLocal(volume, normal, 0.0), cellSize * volumeLocal(volume, facing, 0.0));

            // Outside the box, what no node can see is none of its business.
            let weight = (1.0 - light.coverage) * select(coverage, 0.0, coverage < 1.0 && found.a == 0.0);
            light.irradiance += weight * settings.y * found.rgb;
            light.coverage += weight;
            light.direct += weight * (settings.z - 1.0);
            light.solved += weight * found.rgb;
        }
    }
    return light;
}

fn volumeLightAt(position: vec3f, normal: vec3f, facing: vec3f) -> VolumeLight {
    return volumeLightWithout(-1, position, normal, facing);
}
