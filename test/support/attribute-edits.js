// An edit for each attribute, in the form in which the Editor saves values. A string that starts with @ names an
// entity of the script's scene in attribute-scenes.js, and one that starts with # an asset.

/**
 * @typedef {object} ScriptEdits
 * @property {object} base - What every trial starts from, over the defaults.
 * @property {Record<string, [unknown, object?, string?]>} edits - For each attribute: its new value, the values that it
 * needs in order to apply, and how to watch for its effect if not in the usual way.
 * @property {object[]} hiding - Values that hide further attributes.
 */

const fade = { keys: [0, 1, 1, 0.2] };
// prettier-ignore
const redden = { keys: [[0, 1], [0, 0.2], [0, 0.2]] };

const flipbook = { colorMap: '#Flipbook', animTilesX: 4 };
const coating = { coverage: ['@Floor'] };
const splashing = { splash: '@Splash' };

const gpuParticleEmitter = {
    base: {
        numParticles: 256,
        particlesPerSecond: 200,
        lifetime: 0.6,
        speed: 4,
        spreadAngle: 50,
        particleSize: 0.3,
        colliders: ['@Floor']
    },
    edits: {
        preset: ['sparks'],
        keepDefaults: [['drag'], { preset: 'sparks' }, 'untouched'],
        numParticles: [32],
        particlesPerSecond: [100],
        lifetime: [0.3],
        speed: [2],
        spreadAngle: [10],
        lifetimeVariation: [0.8],
        speedVariation: [0.5],
        inheritVelocity: [1],
        seed: [7],
        emitterShape: ['box'],
        emitterRadius: [0.5, { emitterShape: 'disc' }],
        emitterRadiusInner: [0.2, { emitterShape: 'disc' }],
        emitterExtents: [[2, 1, 1], { emitterShape: 'box' }],
        emitterMesh: ['@Floor', { emitterShape: 'mesh' }],
        fanThickness: [40, { emitterShape: 'fan' }],
        autoPlay: [false],
        loop: [false, { duration: 0.3, burstCount: 1 }],
        burstCount: [20],
        duration: [0.3, { loop: false }],
        preWarm: [true],
        gravity: [[3, 0, 0]],
        drag: [2],
        wind: [[3, 0, 0], { drag: 2 }],
        turbulence: [10],
        turbulenceSize: [3, { turbulence: 10 }],
        turbulenceSpeed: [5, { turbulence: 10 }],
        forceFields: [[{ entity: '@Ball', pull: 10 }]],
        collide: [false],
        onHit: ['stick'],
        bounce: [0.9],
        friction: [0],
        roughness: [1],
        lifeLoss: [0.5],
        particleRadius: [0.2],
        surfaces: [[{ tag: 'floor', onHit: 'kill' }]],
        colliders: [['@Ball']],
        ignore: [['@Hand'], { colliders: [] }],
        triggers: [[{ entity: '@Floor' }]],
        hitSamples: [1, {}, 'hits'],
        splash: ['@Splash'],
        splashOn: ['death', splashing],
        splashCount: [1, splashing],
        coverage: [['@Floor']],
        coverageSize: [0.5, coating],
        coverageOpacity: [1, { ...coating, coverageSize: 0.5 }],
        coverageGloss: [0, { ...coating, coverageSize: 2, coverageOpacity: 1 }],
        particleSize: [0.1],
        sizeVariation: [0.8],
        scaleGraph: [fade],
        color: [[1, 0, 0, 1]],
        colorGraph: [redden],
        colorGraph2: [redden],
        intensity: [0.3],
        opacity: [0.2],
        alphaGraph: [fade],
        blendType: [1],
        additivity: [1],
        sort: [2, { colorMap: '#Flipbook' }],
        depthWrite: [true],
        depthSoftening: [2],
        lighting: [true],
        useFog: [false],
        useTonemap: [false],
        layers: [['Unseen']],
        quality: [0.2],
        colorMap: ['#Flipbook'],
        renderAsset: ['#Cube'],
        sprite: ['glow'],
        animTilesX: [4, { colorMap: '#Flipbook' }],
        animTilesY: [4, { colorMap: '#Flipbook' }],
        animStartFrame: [2, flipbook],
        animNumFrames: [1, flipbook],
        animNumAnimations: [2, flipbook],
        animIndex: [1, { ...flipbook, animNumAnimations: 2 }],
        randomizeAnimIndex: [true, { ...flipbook, animNumAnimations: 2 }],
        animSpeed: [3, flipbook],
        animLoop: [false, { ...flipbook, animSpeed: 3 }],
        startAngle: [90],
        startAngleSpread: [180],
        spin: [400],
        spinSpread: [400],
        alignToMotion: [true],
        stretch: [0.2],
        trailLength: [0.3],
        trailSegments: [1, { trailLength: 0.3 }],
        trailWidth: [3, { trailLength: 0.3 }]
    },
    hiding: [{ collide: false }, { onHit: 'kill' }, { loop: false }, { blendType: 3 }, { colorMap: '#Flipbook' }]
};

const pegged = { pegs: ['@Short Peg', '@Long Peg'] };

const dockingAnalyzer = {
    base: { target: '@Bone', millimetresPerUnit: 1, resolution: 64 },
    edits: {
        target: ['@Nerve'],
        seat: ['@Pad'],
        pegs: [pegged.pegs],
        insertionAxis: [[0.2, -1, 0]],
        millimetresPerUnit: [2],
        tolerance: [3],
        pegMarkers: [['@Marker']],
        pegAxis: ['shape', pegged],
        entryDepth: [0, pegged],
        pegEntryDepths: [[0], pegged],
        pegTipBreaches: [[0, 8], pegged],
        minWallClearance: [40, pegged],
        minSeatedShare: [0],
        maxReaming: [5],
        keepOut: [['@Nerve']],
        keepOutMargin: [100, { keepOut: ['@Nerve'] }],
        metric: ['closest'],
        resolution: [128],
        reach: [0.6],
        fillCavities: [true, pegged],
        live: [false, {}, 'follows'],
        referenceFrame: ['@Nerve'],
        side: ['left'],
        showMap: [false],
        palette: ['signed'],
        rampRange: [9, { palette: 'signed' }],
        showPegs: [false, pegged],
        showSection: [true],
        sectionAngle: [60, { showSection: true }],
        sectionOffset: [5, { showSection: true }]
    },
    hiding: []
};

const baked = { solve: false, bake: '#White Bake' };
const diffusing = { model: 'diffusion' };
const slicing = { debugView: 'slice' };
const foggy = { fogDensity: 0.4 };

const lbmLightVolume = {
    base: { resolution: 8 },
    edits: {
        size: [[3, 3, 3]],
        resolution: [10],
        memoryBudget: [1, { resolution: 0, size: [8, 8, 8] }, 'lattice'],
        intensity: [3],
        readOut: ['fast'],
        bake: ['#Red Bake', baked],
        solve: [false, {}, 'steps'],
        stepsPerFrame: [1, {}, 'steps'],
        maxAlbedo: [0.2],
        model: ['diffusion'],
        cells: ['isotropic', diffusing],
        scattering: [[0.9, 0.02, 0.02], diffusing],
        absorption: [[0.6, 0.01, 0.01], diffusing],
        anisotropy: [[0.9, 0.9, 0.9], diffusing],
        solidExtinction: [0.1, diffusing],
        parkAbsorbed: [true, diffusing],
        directBlend: [0.1, diffusing],
        fogDensity: [0.4],
        fogColor: [[1, 0, 0, 1], foggy],
        media: [[{ entity: '@Block', density: 2 }]],
        fogAnisotropy: [0.9, foggy],
        fogSteps: [1, foggy],
        debugView: ['slice'],
        sliceAxis: ['z', slicing],
        slicePosition: [0.2, slicing],
        sliceBrightest: [100, slicing]
    },
    hiding: [baked, { model: 'diffusion', cells: 'isotropic' }]
};

const gridCollider = {
    base: {},
    edits: { excludeTag: ['floor'], includeCollisionShapes: [true], debugView: ['coarse'] },
    hiding: []
};

const meshFile = {
    base: { file: '#Wedge' },
    edits: {
        file: ['#Sliver'],
        units: ['m'],
        millimetresPerUnit: [1],
        space: ['RAS'],
        fileSpace: ['RAS'],
        material: ['#Steel']
    },
    hiding: []
};

/** @type {Record<string, ScriptEdits>} */
export const SCRIPT_EDITS = { gridCollider, gpuParticleEmitter, dockingAnalyzer, lbmLightVolume, meshFile };
