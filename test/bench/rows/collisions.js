const SEGMENTS = 262144;
const PARTICLES = 1000000;

// Lengths are shares of the longest side of the model's bounding box.
const ANYWHERE = { place: 'anywhere', length: 0.01, count: SEGMENTS };
const NEAR = { place: 'surface', length: 0.01, count: SEGMENTS };
const LONG = { place: 'anywhere', length: 0.3, count: SEGMENTS };

const onBoth = (ratio) => ({ webgpu: ratio, webgl2: ratio });

const resident = (scene, segments, atLeast, triangles = 262144) => ({
    work: 'trace.measureResident',
    scene,
    triangles,
    segments,
    atLeast
});
const transferred = (segments, atLeast) => ({
    work: 'trace.measureTransferred',
    scene: 'rock',
    triangles: 20000,
    segments,
    atLeast
});
const build = (triangles, scene = 'knot') => ({
    work: 'build.measureBuild',
    scene,
    triangles,
    segments: { ...LONG, count: 4096 },
    atLeast: onBoth(3),
    longestTask: 50
});
const step = (spray, atMost, particles = PARTICLES) => ({
    work: 'step.measureStep',
    triangles: 200000,
    spray,
    particles,
    atMost
});

const deform = (timed, ratio) => ({
    work: 'motion.measureDeforming',
    triangles: 50000,
    segments: { ...LONG, count: 64 },
    warmUpFrames: 20,
    timed,
    atLeast: { webgpu: ratio }
});

const FULL_SIZE = {
    short: resident('knot', ANYWHERE, { webgpu: 10, webgl2: 6 }),
    near: resident('knot', NEAR, { webgpu: 6, webgl2: 3 }),
    long: resident('knot', LONG, onBoth(2)),
    plane: resident('knotAndPlane', ANYWHERE, onBoth(2)),
    'plane-merged': resident('knotMergedWithPlane', ANYWHERE, onBoth(2)),
    'near-2k': resident('knot', NEAR, onBoth(2), 2600),
    'near-2600k': resident('knot', NEAR, onBoth(2), 2621440),
    'near-hills': resident('hills', NEAR, onBoth(2)),
    'near-pipes': resident('pipework', NEAR, onBoth(2), 64000),
    bodies: {
        work: 'motion.measureBodies',
        triangles: 256000,
        bodies: 1000,
        segments: ANYWHERE,
        warmUpFrames: 3,
        timed: 'whole',
        atLeast: onBoth(2)
    },
    deform: deform('whole', 2),
    'deform-main': deform('mainThread', 10),
    'api-short': transferred(ANYWHERE, { webgpu: 7 }),
    'api-near': transferred(NEAR, { webgpu: 5 }),
    'api-long': transferred(LONG, { webgpu: 2 }),
    'api-64': transferred({ ...LONG, count: 64 }, {}),
    'build-262k': build(262144),
    'build-1m': build(1048576),
    'build-2600k': build(2621440),
    'build-pipes': build(64000, 'pipework'),
    'step-air': step('air', onBoth(1.5)),
    'step-jet': step('jet', onBoth(3)),
    'step-jet-100k': step('jet', onBoth(3), PARTICLES / 10)
};

const smoke = ({ segments, particles, bodies }) => ({
    triangles: 4096,
    warmUpFrames: 1,
    ...(bodies && { bodies: 16 }),
    ...(segments && { segments: { ...segments, count: Math.min(segments.count, 4096) } }),
    ...(particles && { particles: 4096 })
});

export const ROWS = Object.fromEntries(
    Object.entries(FULL_SIZE).map(([name, row]) => [name, { ...row, smoke: smoke(row) }])
);
