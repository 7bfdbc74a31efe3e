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

export const ROWS = {
    'map-128': map(128, 'insertion', 'webgpu'),
    'map-512': map(512, 'insertion', 'webgpu'),
    'map-128-cpu': map(128, 'insertion', 'cpu'),
    'map-512-cpu': map(512, 'insertion', 'cpu'),
    'closest-128': map(128, 'closest', 'webgpu'),
    'closest-128-cpu': map(128, 'closest', 'cpu'),
    'map-128-1m': { ...map(128, 'insertion', 'webgpu'), triangles: 1000000 },
    pegs: pegs(false),
    'pegs-breach': pegs(true),
    prepare: {
        work: 'docking.measurePreparing',
        triangles: 1000000,
        atLeast: {},
        longestTask: 50,
        smoke: { triangles: 2000 }
    }
};
