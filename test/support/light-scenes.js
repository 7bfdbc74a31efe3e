// Scenes for the light volume, in the form of the reference files. All lie within 0 to 100 on each axis.

export const WHITE = [0.73, 0.73, 0.73];
export const RED = [0.63, 0.065, 0.05];
export const GREEN = [0.14, 0.45, 0.091];

/** A rectangle across an axis, which faces along it for a `side` of 1. `from` and `to` are on the next two axes. */
export function rectangle(axis, at, side, from, to, albedo = WHITE) {
    const corners = [from, [to[0], from[1]], to, [from[0], to[1]]].map(([u, v]) => {
        const corner = [];
        corner[axis] = at;
        corner[(axis + 1) % 3] = u;
        corner[(axis + 2) % 3] = v;
        return corner;
    });
    return { corners: side > 0 ? corners : corners.reverse(), albedo };
}

/** The faces -x, +x, -y, +y, -z and +z of a box, seen from outside. */
export function block(low, high, albedo = WHITE, side = 1) {
    return [0, 1, 2].flatMap((axis) => {
        const across = (corner) => [corner[(axis + 1) % 3], corner[(axis + 2) % 3]];
        return [
            rectangle(axis, low[axis], -side, across(low), across(high), albedo),
            rectangle(axis, high[axis], side, across(low), across(high), albedo)
        ];
    });
}

/** The same faces, seen from inside. */
export const room = (low, high, albedo = WHITE) => block(low, high, albedo, -1);

/** A room whose -x wall is red and whose +x wall is green. */
export function colouredRoom(low = [5, 5, 5], high = [95, 95, 95]) {
    return room(low, high).map((quad, i) => ({ ...quad, albedo: [RED, GREEN][i] ?? WHITE }));
}

export const omni = (position, intensity = 300) => ({ type: 'omni', position, intensity, range: 10000 });

/** Turns a scene's quads, lamp and samples about the middle of the box: about y, and then about x. */
export function turned({ quads, light, samples }, degreesY, degreesX) {
    const about = (vector, axis, degrees) => {
        const [u, v, angle] = [(axis + 1) % 3, (axis + 2) % 3, (degrees * Math.PI) / 180];
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        return Object.assign([...vector], {
            [u]: cos * vector[u] - sin * vector[v],
            [v]: sin * vector[u] + cos * vector[v]
        });
    };
    const turn = (vector) => about(about(vector, 1, degreesY), 0, degreesX);
    const move = (point) => turn(point.map((x) => x - 50)).map((x) => x + 50);
    return {
        quads: quads.map((quad) => ({ ...quad, corners: quad.corners.map(move) })),
        light: { ...light, position: move(light.position) },
        samples: samples.map((it) => ({ ...it, point: move(it.point), normal: turn(it.normal) }))
    };
}

/** A grid of `count` by `count` samples on each quad. */
export function samplesOn(quads, count, inset = 0.5) {
    return quads.flatMap(({ corners: [a, b, , d] }) => {
        const [u, v] = [b, d].map((corner) => corner.map((x, i) => x - a[i]));
        const across = [0, 1, 2].map((i) => u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]);
        const normal = across.map((x) => x / Math.hypot(...across));
        const share = (i) => (i + inset) / (count - 1 + 2 * inset);
        return Array.from({ length: count * count }, (_, i) => ({
            point: a.map((x, axis) => x + share(i % count) * u[axis] + share(Math.floor(i / count)) * v[axis]),
            normal
        }));
    });
}

const withSamples = (quads, light, sampled = quads) => ({ quads, light, samples: samplesOn(sampled, 3) });

/** A coloured room with a block hanging in it. */
export const blockRoom = () =>
    withSamples([...colouredRoom(), ...block([22, 20, 30], [45, 55, 52])], omni([62, 75, 58]));

/** A yard without a roof, under a white sky. */
export function yard() {
    const walls = colouredRoom([5, 5, 5], [95, 50, 95]).filter((_, i) => i !== 3);
    return withSamples(walls, { type: 'ambient' });
}

/** A wall across x from `low` to `high`, on the y and z axes, round an opening. */
function pierced(at, side, [low, high], [from, to]) {
    return [
        rectangle(0, at, side, low, [high[0], from[1]]),
        rectangle(0, at, side, [low[0], to[1]], high),
        rectangle(0, at, side, [low[0], from[1]], [from[0], to[1]]),
        rectangle(0, at, side, [to[0], from[1]], [high[0], to[1]])
    ];
}

/** Two rooms, with a doorway in the thin wall between them. Room 1 has no lamp. */
export function twoRooms() {
    const [lit, dark] = [colouredRoom([14, 29, 17], [50.2, 71, 83]), colouredRoom([50.9, 29, 17], [86, 71, 83])];
    const [litWalls, darkWalls] = [lit.toSpliced(1, 1), dark.slice(1)];
    const face = (at, side) =>
        pierced(
            at,
            side,
            [
                [29, 17],
                [71, 83]
            ],
            [
                [29.01, 41],
                [62, 58]
            ]
        );
    const doorway = [...face(50.2, -1), ...face(50.9, 1), ...room([50.2, 29.01, 41], [50.9, 62, 58]).slice(2)];
    const samples = [...samplesOn(litWalls, 2), ...samplesOn(darkWalls, 2).map((it) => ({ ...it, room: 1 }))];
    return { quads: [...litWalls, ...darkWalls, ...doorway], light: omni([31, 58, 46]), samples, paths: 4000 };
}

export const turnedRooms = () => turned(twoRooms(), 27, 11);

/** A room whose only light is a patch of sun on its floor. */
export function sunlitRoom() {
    const walls = colouredRoom([5, 5, 5], [95, 53, 95]).toSpliced(1, 1);
    const quads = [
        ...walls,
        ...pierced(
            95,
            -1,
            [
                [5, 5],
                [53, 95]
            ],
            [
                [19, 31],
                [44, 66]
            ]
        )
    ];
    const light = { type: 'directional', intensity: 1, direction: [-0.75, -0.62, 0.23] };
    return { quads, light, samples: samplesOn(walls, 2), paths: 6000 };
}

/** A room whose only light is a spot on its floor. */
export function spotlitRoom() {
    const quads = colouredRoom([5, 5, 5], [95, 66, 95]);
    const light = { ...omni([52, 60, 55]), type: 'spot', coneAngle: 15, direction: [-0.3, -0.92, 0.25] };
    return { quads, light, samples: samplesOn(quads, 2), paths: 6000 };
}

/** A table on thin legs, between two columns. */
export function furnishedRoom() {
    const walls = colouredRoom([4, 4, 4], [96, 56, 96]);
    const top = block([35, 22, 38], [65, 24, 62], [0.5, 0.35, 0.2]);
    const legs = [36, 63].flatMap((x) => [39, 60].flatMap((z) => block([x, 4, z], [x + 1.2, 22, z + 1.2])));
    const columns = [18, 74].flatMap((x) => block([x, 4, 68], [x + 8, 56, 76]));
    const sides = columns.filter((_, i) => ![2, 3].includes(i % 6));
    const samples = samplesOn([...walls, top[2], top[3], ...sides], 3);
    return { quads: [...walls, ...top, ...legs, ...columns], light: omni([44, 44, 30]), samples };
}

/** Two rooms with a wall between them that is thinner than a cell. `dark` are samples in the one without the lamp. */
export function sealedRooms(lamp) {
    const lit = colouredRoom([20, 25, 22], [50.2, 72, 78]);
    const dark = room([50.9, 25, 22], [80, 72, 78]);
    const samples = [...samplesOn(lit, 4), ...samplesOn(dark, 12, 0.02).map((it) => ({ ...it, room: 1 }))];
    return { quads: [...lit, ...dark], light: omni(lamp), samples };
}
