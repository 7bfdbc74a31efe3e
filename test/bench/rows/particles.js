const SIZE = { particles: 100000, triangles: 200000, smoke: { particles: 4096, triangles: 4096 } };

const onBoth = (ratio) => ({ webgpu: ratio, webgl2: ratio });

const againstBuiltIn = (spray, options, ratio) => ({
    work: 'drawing.measureAgainstBuiltIn',
    spray,
    ...options,
    atLeast: onBoth(ratio),
    ...SIZE
});

/** The names of the features in work/particle-features.js, which only a page can import. */
const FEATURES = [
    'trails',
    'mesh',
    'sort',
    'lighting',
    'soft',
    'flipbook',
    'texture',
    'stretch',
    'graphs',
    'spin',
    'turbulence',
    'fields',
    'surface',
    'variation',
    'quality',
    'coverage',
    'splash',
    'events',
    'triggers',
    'surfaces',
    'motion'
];

export const ROWS = {
    'built-in': againstBuiltIn('air', { collide: false }, 2),
    'built-in-map': againstBuiltIn('air', { collide: false, textured: true }, 2),
    'built-in-air': againstBuiltIn('air', { collide: true }, 1),
    'built-in-jet': againstBuiltIn('jet', { collide: true }, 1),
    ...Object.fromEntries(
        FEATURES.map((feature) => [`cost-${feature}`, { work: 'drawing.measureFeature', feature, atMost: {}, ...SIZE }])
    )
};
