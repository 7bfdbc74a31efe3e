// Answers for the light volume that owe nothing to it: Monte Carlo, in float64, with the engine's units.

import { Vec3 } from 'playcanvas';

const LIFT = 1e-4;
const DIMMEST_PATH = 0.3;

/** A seeded generator of numbers from 0 to 1. */
function generator(seed) {
    return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A direction at a given cosine from an axis. */
function around(axis, cosine, random) {
    const u = new Vec3().cross(axis, Math.abs(axis.x) < 0.5 ? Vec3.RIGHT : Vec3.UP).normalize();
    const v = new Vec3().cross(axis, u);
    const [sine, angle] = [Math.sqrt(1 - cosine * cosine), 2 * Math.PI * random()];
    return u
        .mulScalar(sine * Math.cos(angle))
        .addScaled(v, sine * Math.sin(angle))
        .addScaled(axis, cosine);
}

function prepare({ corners, albedo, emission = [0, 0, 0] }) {
    const [origin, b, , d] = corners.map((corner) => new Vec3(corner));
    const [u, v] = [b.sub(origin), d.sub(origin)];
    const normal = new Vec3().cross(u, v).normalize();
    return { origin, u: u.divScalar(u.lengthSq()), v: v.divScalar(v.lengthSq()), normal, albedo, emission };
}

function nearestHit(rectangles, start, direction, limit = Infinity) {
    let nearest = null;
    for (const rectangle of rectangles) {
        const { origin, u, v, normal } = rectangle;
        const distance = (origin.dot(normal) - start.dot(normal)) / direction.dot(normal);
        if (distance > 0 && distance < limit) {
            const s = start.dot(u) + distance * direction.dot(u) - origin.dot(u);
            const t = start.dot(v) + distance * direction.dot(v) - origin.dot(v);
            if (s >= 0 && s <= 1 && t >= 0 && t <= 1) {
                nearest = rectangle;
                limit = distance;
            }
        }
    }
    return nearest && { ...nearest, point: start.clone().addScaled(direction, limit).addScaled(nearest.normal, LIFT) };
}

/** The irradiance of a white omni, spot or directional light on a surface. */
function direct(rectangles, light, { point, normal }) {
    if (!light || light.type === 'ambient') {
        return 0;
    }
    const sun = light.type === 'directional';
    const toLight = sun ? new Vec3(light.direction).mulScalar(-1) : new Vec3(light.position).sub(point);
    const distance = sun ? Infinity : toLight.length();
    const cosine = toLight.normalize().dot(normal);
    const offAxis =
        light.coneAngle &&
        -toLight.dot(new Vec3(light.direction).normalize()) < Math.cos((light.coneAngle * Math.PI) / 180);
    if (cosine <= 0 || offAxis || nearestHit(rectangles, point, toLight, distance)) {
        return 0;
    }
    return light.intensity * cosine * (sun ? 1 : 16 / (distance ** 2 + 1));
}

/** A scene of rectangles, with the indirect `irradiance` of each sample filled in. */
export function pathTrace(scene, paths = scene.paths ?? 1500) {
    const rectangles = scene.quads.map(prepare);
    const random = generator(1);
    const samples = scene.samples.map((sample) => {
        const irradiance = [0, 0, 0];
        const normal = new Vec3(sample.normal);
        for (let path = 0; path < paths; path++) {
            let at = { normal, point: new Vec3(sample.point).addScaled(normal, LIFT) };
            let carried = [1 / paths, 1 / paths, 1 / paths];
            while (at) {
                const direction = around(at.normal, Math.sqrt(random()), random);
                const hit = nearestHit(rectangles, at.point, direction);
                at = hit && direction.dot(hit.normal) < 0 ? hit : null;
                const lit = at ? direct(rectangles, scene.light, at) : 0;
                for (let c = 0; c < 3; c++) {
                    const sky = !hit && scene.light?.type === 'ambient' ? 1 : 0;
                    irradiance[c] += carried[c] * (at ? at.emission[c] + at.albedo[c] * lit : sky);
                }

                // Russian roulette: a dim path ends, or goes on for those that did.
                const reflected = carried.map((share, c) => share * (hit?.albedo[c] ?? 0));
                const survival = Math.min((paths * Math.max(...reflected)) / DIMMEST_PATH, 1);
                carried = reflected.map((share) => share / survival);
                at = random() < survival ? at : null;
            }
        }
        return { ...sample, irradiance };
    });
    return { ...scene, samples };
}

/**
 * The fluence in shells round a lamp at the centre of a cube of fog, direct light included.
 *
 * @param {object} fog - The cube's `half` side; the `extinction`, `albedo` and `anisotropy`; the shells' `radii` and `width`.
 * @returns {number[]} For each shell, the mean fluence, where the bare lamp would give 1 / r^2.
 */
export function fogShells({ half, extinction, albedo, anisotropy: g, radii, width }, photons = 40000) {
    const random = generator(2);
    const lengths = radii.map(() => 0);
    for (let photon = 0; photon < photons; photon++) {
        const point = new Vec3();
        let direction = around(Vec3.UP, 2 * random() - 1, random);
        for (let weight = 1, inside = true; inside && weight > 1e-3; weight *= albedo) {
            const flight = -Math.log(1 - random()) / extinction;
            const along = point.dot(direction);
            const within = (radius) => {
                const reach = Math.sqrt(Math.max(radius ** 2 - point.lengthSq() + along ** 2, 0));
                return Math.max(Math.min(reach - along, flight) - Math.max(-reach - along, 0), 0);
            };
            radii.forEach(
                (radius, i) => (lengths[i] += weight * (within(radius + width / 2) - within(radius - width / 2)))
            );
            inside = point
                .addScaled(direction, flight)
                .toArray()
                .every((x) => Math.abs(x) < half);
            const u = 2 * random() - 1;
            direction = around(
                direction,
                g === 0 ? u : (1 + g * g - ((1 - g * g) / (1 + g * u)) ** 2) / (2 * g),
                random
            );
        }
    }
    return radii.map(
        (radius, i) => lengths[i] / photons / (((radius + width / 2) ** 3 - (radius - width / 2) ** 3) / 3)
    );
}
