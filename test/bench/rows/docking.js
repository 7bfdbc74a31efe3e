const onBoth = (ratio) => ({ webgpu: ratio, webgl2: ratio });

// The peer has no closest-point query on WebGL2, so both our back ends are set beside its WebGPU, or its CPU.
const map = (resolution, metric, peer) => ({
    work: 'docking.measureMap',
    triangles: 25000,
    resolution,
    metric,
    peer,
    atLeast: onBoth(peer === 'cpu' ? 2 : 10),
    smoke: { triangles: 2000, resolution: 64 }
});
const pegs = (breaching) => ({
    work: 'docking.measurePegs',
    triangles: 1000000,
    breaching,
    atLeast: {},
    longestTask: 2,
    smoke: { triangles: 2000 }
});

const search = {
    work: 'docking.measureSearch',
    triangles: 25000,
    atLeast: {},
    longestTask: 50,
    smoke: { triangles: 2000 }
};

// Nothing was tuned on these: other rocks, of a tenth and of ten times as many triangles.
const SMALL = { triangles: 2500, seed: 5 };
const LARGE = { triangles: 250000, seed: 8 };

export const ROWS = {
    'map-128': map(128, 'insertion', 'webgpu'),
    'map-512': map(512, 'insertion', 'webgpu'),
    'map-128-cpu': map(128, 'insertion', 'cpu'),
    'map-512-cpu': map(512, 'insertion', 'cpu'),
    'closest-128': map(128, 'closest', 'webgpu'),
    'closest-128-cpu': map(128, 'closest', 'cpu'),
    'map-128-1m': { ...map(128, 'insertion', 'webgpu'), triangles: 1000000 },
    'map-64-small': { ...map(64, 'insertion', 'webgpu'), ...SMALL },
    'map-128-large': { ...map(128, 'insertion', 'webgpu'), ...LARGE },
    'map-512-large': { ...map(512, 'insertion', 'webgpu'), ...LARGE },
    'closest-128-small': { ...map(128, 'closest', 'webgpu'), ...SMALL },
    'closest-128-large': { ...map(128, 'closest', 'webgpu'), ...LARGE },
    pegs: pegs(false),
    'pegs-small': { ...pegs(false), ...SMALL },
    'pegs-breach': pegs(true),
    search,
    'search-large': { ...search, ...LARGE },
    prepare: {
        work: 'docking.measurePreparing',
        triangles: 1000000,
        atLeast: {},
        longestTask: 50,
        smoke: { triangles: 2000 }
    }
};
