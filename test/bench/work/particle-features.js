import {
    BoxGeometry,
    Curve,
    CurveSet,
    Mesh,
    PARTICLESORT_DISTANCE,
    PIXELFORMAT_SRGBA8,
    SphereGeometry,
    Texture
} from 'playcanvas';

import { GpuParticleEmitter } from '../ours/gridwork.js';
import { addEntity } from '../ours/stage.js';

/** A soft dot, or a flipbook of them. */
export function dots({ graphicsDevice }, tiles = 1) {
    const size = 16 * tiles;
    const offset = (texel) => ((texel % 16) - 7.5) / 8;
    const alpha = (i) => 255 * Math.min(Math.max(3 * (1 - Math.hypot(offset(i), offset(Math.floor(i / size)))), 0), 1);
    const pixels = Uint8Array.from({ length: 4 * size * size }, (_, i) => (i % 4 === 3 ? alpha(i >> 2) : 255));
    return new Texture(graphicsDevice, { width: size, height: size, format: PIXELFORMAT_SRGBA8, levels: [pixels] });
}

function placed(app, ...position) {
    const entity = addEntity(app, 'thing');
    entity.setPosition(...position);
    return entity;
}

/** For each feature, the attributes that turn it on in an app. */
export const FEATURES = {
    trails: () => ({ trailLength: 0.05 }),
    mesh: (app) => ({ renderAsset: Mesh.fromGeometry(app.graphicsDevice, new BoxGeometry()) }),
    sort: () => ({ sort: PARTICLESORT_DISTANCE }),
    lighting(app) {
        ['directional', 'omni', 'spot'].forEach((type) => placed(app, 0, 2.8, 0).addComponent('light', { type }));
        return { lighting: true };
    },
    soft: () => ({ depthSoftening: 0.1 }),
    flipbook: (app) => ({ colorMap: dots(app, 4), animTilesX: 4, animTilesY: 4 }),
    texture: (app) => ({ colorMap: dots(app) }),
    stretch: () => ({ stretch: 0.005 }),
    graphs: () => ({
        colorGraph: new CurveSet([
            [0, 1],
            [0, 1, 1, 0],
            [0, 0]
        ]),
        alphaGraph: new Curve([0, 1, 1, 0.5]),
        scaleGraph: new Curve([0, 0.8, 1, 1.2])
    }),
    spin: () => ({ spin: 90, startAngleSpread: 180 }),
    turbulence: () => ({ turbulence: 2 }),
    fields: (app) => ({
        forceFields: [1, 2, 3, 4].map((y) => ({ entity: placed(app, 0, y, 0), pull: 0.5, swirl: 0.5 }))
    }),
    surface(app) {
        const emitterMesh = placed(app, 0, 1.2, 0);
        const ball = new SphereGeometry({ latitudeBands: 100, longitudeBands: 100 });
        emitterMesh.addComponent('render', { type: 'box', layers: [] });
        emitterMesh.render.meshInstances[0].mesh = Mesh.fromGeometry(app.graphicsDevice, ball);
        return { emitterShape: 'mesh', emitterMesh, speed: 0.5, gravity: emitterMesh.up.clone() };
    },
    variation: () => ({ sizeVariation: 0.3, lifetimeVariation: 0.01 }),
    quality: () => ({ quality: 0.25 })
};

const roomOf = (app) => app.root.findByName('model');

/** The same for features that need something to hit. */
export const CONTACT_FEATURES = {
    coverage: (app) => ({ coverage: [roomOf(app)] }),
    splash(app) {
        const splash = placed(app, 0, 0, 0);
        const properties = { numParticles: 10000, particlesPerSecond: 0, lifetime: 0.2, speed: 1, collide: false };
        splash.script.create(GpuParticleEmitter, { properties });
        return { splash };
    },
    events(app) {
        app.root.findByName('nozzle').script.once('create', (_, emitter) => emitter.on('hits', () => null));
        return {};
    },
    triggers: (app) => ({ triggers: [-1, 0, 1, 2].map((z) => ({ entity: placed(app, 0, 1, z) })) }),
    surfaces(app) {
        roomOf(app).tags.add('rough');
        return { surfaces: [{ tag: 'rough', roughness: 0.1 }] };
    },
    motion(app) {
        const fan = placed(app, 0, 2.5, 0);
        fan.addComponent('render', { type: 'box', layers: [] });
        fan.setLocalScale(1, 0.05, 0.1);
        fan.reparent(roomOf(app));
        app.on('update', (seconds) => fan.rotate(0, 360 * seconds, 0));
        return {};
    }
};
