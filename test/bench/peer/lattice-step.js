// The transport step of shaders/light/transport.wgsl in clear air under a black sky, on the CPU, in plain floats.

const LINKS = 27;
const REST = 13;

const velocities = Array.from({ length: LINKS }, (_, i) =>
    [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)].map((x) => x - 1)
);
const lengths = Float64Array.from(velocities, (velocity) => Math.hypot(...velocity));
const shares = lengths.map((length) => [0, 1 / 21, 4 / 105, 9 / 280][Math.round(length ** 2)]);
const weights = shares.map((share, link) => share && share / lengths[link]);

/** The links within 45 degrees of each other, two numbers a pair. */
const pairs = Int32Array.from(
    velocities.flatMap((velocity, link) =>
        [1, 3, 9].flatMap((stride, axis) =>
            velocity[axis] < 1 && link !== REST && link + stride !== REST ? [link, link + stride] : []
        )
    )
);

const unpack = (word, channel) => ((word >>> (9 * channel)) & 511) * 2 ** ((word >>> 27) - 24);

/** The light of a GPU lattice, as 27 floats for each channel of each node. */
export async function readLight({ state, frame }) {
    const planes = await Promise.all([0, 1, 2, 3, 4, 5, 6].map((plane) => state.current.read(plane, 0, frame.nodes)));
    return Float32Array.from({ length: 3 * LINKS * frame.nodes }, (_, i) => {
        const link = i % LINKS;
        const slot = link > REST ? 53 - 2 * link : 2 * link;
        return unpack(planes[slot >> 2][4 * Math.floor(i / (3 * LINKS)) + (slot & 3)], Math.floor(i / LINKS) % 3);
    });
}

/** A copy of a GPU lattice. Returns a function that steps it once, and gives its light. */
export async function copyLattice(lattice) {
    const { nodes, dimensions } = lattice.frame;
    const [shape, wallWords] = await Promise.all([lattice.shape, lattice.sources].map((it) => it.read(0, 0, nodes)));
    const walls = Float32Array.from({ length: 6 * nodes }, (_, i) =>
        unpack(wallWords[4 * Math.floor(i / 6) + (i % 2)], (i >> 1) % 3)
    );
    const upstream = Int32Array.from(
        velocities,
        ([x, y, z], link) => link - 3 * LINKS * (x + dimensions[0] * (y + dimensions[1] * z))
    );
    const incoming = new Float64Array(LINKS);
    const exchange = new Float64Array(LINKS);
    let light = await readLight(lattice);
    let next = new Float32Array(light.length);

    function reflect(at, wall, blocked, sizes) {
        let onWalls = 0;
        for (let link = 0; link < LINKS; link++) {
            onWalls += (blocked >> link) & 1 ? weights[link] * light[at + 26 - link] : 0;
        }
        onWalls *= (sizes & 0xfffff) / 2 ** 14;
        const albedo = Math.min(walls[wall], 1);
        const recent = light[at + REST] || onWalls;
        const lead = Math.min(0.56 * albedo * albedo * albedo, 0.95 * (1 - albedo));
        const reflected = walls[wall + 1] + Math.max(albedo * onWalls + lead * (onWalls - recent), 0);
        for (let link = 0; link < LINKS; link++) {
            incoming[link] = (blocked >> link) & 1 ? reflected : incoming[link];
        }
        incoming[REST] = recent + (onWalls - recent) / (1 + (0.78 * (sizes >>> 20)) / 8);
    }

    function stepChannel(node, channel) {
        const at = LINKS * (3 * node + channel);
        const blocked = shape[4 * node];
        const closed = blocked | shape[4 * node + 1];
        const sizes = shape[4 * node + 3];
        for (let link = 0; link < LINKS; link++) {
            incoming[link] = (closed >> link) & 1 ? 0 : light[at + upstream[link]];
            exchange[link] = 0;
        }
        if (blocked) {
            reflect(at, 6 * node + 2 * channel, blocked, sizes);
        }
        for (let i = 0; i < pairs.length; i += 2) {
            const difference = incoming[pairs[i + 1]] - incoming[pairs[i]];
            exchange[pairs[i]] += shares[pairs[i + 1]] * difference;
            exchange[pairs[i + 1]] -= shares[pairs[i]] * difference;
        }
        const rate = Math.min(0.45, 24 / (sizes >>> 20)) / 0.14585;
        for (let link = 0; link < LINKS; link++) {
            next[at + link] = incoming[link] + rate * lengths[link] * exchange[link];
        }
    }

    return () => {
        for (let i = 0; i < 3 * nodes; i++) {
            stepChannel(Math.floor(i / 3), i % 3);
        }
        [light, next] = [next, light];
        return light;
    };
}
