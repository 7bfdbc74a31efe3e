const settle = (resolution) => ({
    work: 'light.measureSettling',
    resolution,
    atLeast: { webgpu: 4, webgl2: 4 },
    smoke: { resolution: 8, paths: 100, probeCounts: [2] }
});

// VXGINode runs only on WebGPU, so on WebGL2 these rows time our side alone.
const frame = (readOut) => ({
    work: 'light.measureFrame',
    readOut,
    pixels: [1280, 720],
    resolution: 32,
    voxels: 128,
    atLeast: { webgpu: 2 },
    smoke: { pixels: [64, 36], resolution: 8, voxels: 16 }
});

export const ROWS = {
    'light-settle': settle(32),
    'light-settle-16': settle(16),
    'light-frame': frame('leakFree'),
    'light-frame-fast': frame('fast'),
    'light-bake': { work: 'light.measureBake', resolution: 32, atLeast: {}, smoke: { resolution: 8 } },
    'light-step': { work: 'light.measureStep', resolution: 32, steps: 10, atLeast: {}, smoke: { resolution: 8 } }
};
