import { expect, test } from '../support/docking-fixtures.js';

const near = (value, digits = 3) => expect.closeTo(value, digits);
const strongest = (pixel) => ['red', 'green', 'blue'][pixel.indexOf(Math.max(...pixel.slice(0, 3)))];

test('the map is drawn on the part the right way round, and the pegs through the bone', async ({ dock }) => {
    const seen = await dock(async (stage, { PEG, cylinder, rig }) => {
        const { analyzer } = rig(stage, {
            pegs: [
                [PEG, { position: [-6, 0, 0] }],
                [cylinder(2, 0, -31), { position: [6, 0, 0] }]
            ],
            angles: [5, 0, 0]
        });
        const camera = stage.camera(
            { position: [0, 100, 0], angles: [-90, 0, 0] },
            { projection: stage.pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 16 }
        );
        await analyzer.analyze();
        const [far, close] = [stage.pixel(32, 16), stage.pixel(32, 48)];
        camera.entity.setPosition(0, -16, 100);
        camera.entity.setEulerAngles(0, 0, 0);
        const pegs = [stage.pixel(20, 10), stage.pixel(44, 10)];
        const { x, y } = analyzer.result.pegs[1].breachPoint;
        const marker = stage.pixel(Math.floor(32 + 2 * x), Math.floor(-2 * y));
        analyzer.showPegs = false;
        const hidden = stage.litArea().bottom;
        analyzer.showMap = false;
        const bare = stage.litArea().pixels;
        analyzer.showSection = true;
        return { far, close, pegs, marker, hidden, bare, section: stage.litArea() };
    });
    expect([seen.far, seen.close, ...seen.pegs].map(strongest)).toEqual(['green', 'red', 'blue', 'red']);
    expect(seen.marker).toEqual([255, 0, expect.closeTo(200, -1)]);
    expect(seen.hidden).toBeLessThan(3);
    expect(seen.bare).toBe(0);
    expect(seen.section.pixels).toBeGreaterThan(200);
});

test('the flat map has its legend, a ring for each peg, and the same pixels in its texture', async ({ dock }) => {
    const { row, corner, legend, width, sameTexture, gaps } = await dock(async (stage, { PEG, cylinder, rig }) => {
        const { analyzer } = rig(stage, {
            part: cylinder(10, 3, 0),
            pegs: [[PEG, { position: [0, 0, 5] }]],
            position: [23, 0, 0],
            angles: [0, 0, 20],
            palette: 'signed',
            resolution: 100
        });
        await analyzer.analyze();
        const { image, texture, ...map } = analyzer.map;
        const css = (x, y) =>
            `#${[...image.data.subarray(4 * (x + 100 * y)).subarray(0, 4)].map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
        return {
            row: [css(5, 50), css(50, 50), css(80, 50), css(97, 50), css(60, 75)],
            corner: css(1, 1),
            legend: map.legend,
            width: map.width,
            sameTexture:
                texture.width === 100 &&
                texture.lock({ mode: stage.pc.TEXTURELOCK_READ }).every((byte, i) => byte === image.data[i]),
            gaps: [map.gapAt(0.255, 0.5), map.gapAt(0.97, 0.5), map.gapAt(1.5, 0.5)]
        };
    });
    const { stops, swatches, title } = legend;
    const swatch = (name) => swatches.find(({ label }) => label === name).color;
    expect(row).toEqual(
        [stops[0].color, stops[2].color, stops[5].color, swatch('overhang'), swatch('contained')].map(
            (css) => `${css}ff`
        )
    );
    expect(title).toMatch(/along the insertion.*negative is inside/);
    expect({ corner, width, sameTexture }).toEqual({ corner: '#00000000', width: near(20), sameTexture: true });
    expect(gaps).toEqual([near(-4.9 * Math.tan(Math.PI / 9)), NaN, NaN]);
});

test('the section turns and moves', async ({ dock }) => {
    const [middle, turned, moved] = await dock(async (stage, { PEG, box, rig }) => {
        const { analyzer } = rig(stage, {
            target: box([-12, -15, -14], [12, 0, 14]),
            part: box([-10, 0, -6], [10, 3, 6]),
            pegs: [[PEG]]
        });
        analyzer.keepOut = [stage.solid(box([5, -8, -1], [6, -7, 1]))];
        await analyzer.analyze();
        const length = (ends) =>
            ends.reduce((sum, x, i) => sum + (i % 4 ? 0 : Math.hypot(x - ends[i + 2], ends[i + 1] - ends[i + 3])), 0);
        return [
            [0, 0],
            [90, 0],
            [0, 4]
        ].map(([sectionAngle, sectionOffset]) => {
            const { target, part, pegs, keepOut } = Object.assign(analyzer, {
                sectionAngle,
                sectionOffset
            }).getSection();
            return [
                ...[target, part, pegs[0].outline, keepOut[0].outline].map(length),
                Math.min(...target.filter((_, i) => i % 2))
            ];
        });
    });
    expect(middle).toEqual([78, 46, 30, 4, -11.5].map((value) => near(value)));
    expect(turned).toEqual([86, 30, 30, 0, -11.5].map((value) => near(value)));
    expect(moved).toEqual([78, 46, 0, 0, -11.5].map((value) => near(value)));
});
