const SMOKE = { triangles: 4096, warmUpFrames: 1 };

const emitters = (collide, timed, ratio) => ({
    work: 'frames.measureEmitters',
    emitters: 100,
    particles: 200,
    triangles: 20000,
    collide,
    timed,
    warmUpFrames: 20,
    atLeast: { webgpu: ratio, webgl2: ratio },
    smoke: { ...SMOKE, emitters: 2 }
});

const crowd = (entities) => ({
    work: 'frames.measureCrowd',
    entities,
    timed: 'mainThread',
    warmUpFrames: 150,
    atMost: {},
    smoke: { ...SMOKE, entities: 20 }
});

export const ROWS = {
    emitters: emitters(false, 'whole', 2),
    'emitters-main': emitters(false, 'mainThread', 2),
    'emitters-collide': emitters(true, 'whole', 1),
    'crowd-5k': crowd(5000),
    'crowd-50k': crowd(50000),
    idle: {
        work: 'frames.measureIdle',
        triangles: 20000,
        timed: 'mainThread',
        warmUpFrames: 150,
        atMost: {},
        smoke: SMOKE
    }
};
