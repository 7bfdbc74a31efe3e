export const ROWS = Object.fromEntries(
    ['collider', 'particles', 'docking', 'light'].map((component) => [
        `load-${component}`,
        {
            work: 'start-up.measureLoading',
            component,
            triangles: 20000,
            lightCells: 16,
            atMost: {},
            smoke: { triangles: 800, lightCells: 8 }
        }
    ])
);
