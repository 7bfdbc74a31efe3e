import { expect, test } from '../support/docking-fixtures.js';

const REPAIRS = /DockingAnalyzer on "\w+": in "/;

const MM = { millimetresPerUnit: 1, size: 8, plain: true };
const METRES = { millimetresPerUnit: 1000, size: 0.008 };
const TRIALS = {
    'bones/zanat_scapula_r.stl': { ...MM, poses: 100, size: 5 },
    'bones/zanat_femur_r.stl': { ...MM, poses: 60, size: 20 },
    'bones/zanat_hip_bone_r.ply': { ...MM, poses: 60, size: 12 },
    'bones/zanat_humerus_r.obj': { ...MM, poses: 40, size: 15 },
    'bones/spl_vertebra_T2.stl': { ...MM, poses: 40 },
    'bones/spl_clavicle_r.ply': { ...MM, poses: 30 },
    'bones/hra_pelvis_male.glb': { ...METRES, poses: 20 },
    'bones/hra_knee_male_r.glb': { ...METRES, poses: 20, size: 0.05 },
    'dental/zanat_lower_jaw.glb': { ...METRES, poses: 20, samples: 150 },
    'dental/zanat_mandible.stl': { ...MM, poses: 30 },
    'asteroids/itokawa.stl': { ...MM, millimetresPerUnit: 1e6, size: 0.2, poses: 30 }
};

test.describe('docking on real meshes @full', () => {
    test.describe.configure({ timeout: 600_000 });

    for (const [file, options] of Object.entries(TRIALS)) {
        test(`${options.poses} seeded poses equal brute force on ${file}`, async ({ dock }) => {
            const report = await dock(
                async (stage, { loadTrials }, [url, given]) => (await loadTrials()).tryPoses(stage, url, given),
                { argument: [`/meshes/${file}`, options], warns: REPAIRS }
            );

            expect(report.wrong).toEqual([]);
            expect(report.gaps).toBeGreaterThan(2 * options.poses);
            expect(report.statuses.contained).toBeGreaterThan(0);
            expect(report.statuses.contained).toBeLessThan(options.poses);
        });
    }

    test('both back ends, and both shoulders, give the same shares and verdicts on the glenoid', async ({ dock }) => {
        const [right, left, other] = await dock(
            async (stage, { cylinder, measure }) => {
                const { pc } = stage;
                const fit = async (on, side) => {
                    const mirror = side === 'l' ? -1 : 1;
                    const normal = new pc.Vec3(-0.8471 * mirror, 0.1759, 0.5015).normalize();
                    return measure(on, {
                        target: await stage.models.loadTriangles(`/meshes/bones/zanat_scapula_${side}.stl`),
                        part: cylinder(12, 3, 0),
                        pegs: [[cylinder(2, 0, -12)], [cylinder(1, 0, -30), { position: [0, 0, 8] }]],
                        position: normal
                            .clone()
                            .add(new pc.Vec3(-145.174 * mirror, 1377.524, -37.493))
                            .toArray(),
                        angles: new pc.Quat().setFromDirections(pc.Vec3.UP, normal).getEulerAngles().toArray(),
                        resolution: 256
                    });
                };
                const results = [await fit(stage, 'r'), await fit(stage, 'l')];
                const canvas = document.body.appendChild(document.createElement('canvas'));
                const graphicsDevice = await pc.createGraphicsDevice(canvas, {
                    deviceTypes: [stage.device.isWebGPU ? 'webgl2' : 'webgpu']
                });
                const second = new stage.constructor(new pc.Application(canvas, { graphicsDevice }));
                results.push({
                    ...(await fit(second, 'r')),
                    differs: graphicsDevice.isWebGPU !== stage.device.isWebGPU
                });
                await second.finish();
                canvas.remove();
                return results;
            },
            { warns: REPAIRS }
        );
        expect(right.pegs.map(({ status }) => status)).toEqual(['contained', 'perforating']);
        expect(other).toMatchObject({ differs: true, pegs: right.pegs });
        expect(left.pegs[0].wallClearance).toBeCloseTo(right.pegs[0].wallClearance, 2);
        for (const share of ['contact', 'gap', 'penetration', 'overhang', 'unknown']) {
            expect(other.seat[share]).toBeCloseTo(right.seat[share], 3);
            expect(left.seat[share]).toBeCloseTo(right.seat[share], 3);
        }
    });

    test('the pedicle screw is contained in a vertebra by default, and perforates when it is turned', async ({
        dock
    }) => {
        const results = await dock(async (stage, { plain, rig }) => {
            const { implant, analyzer } = rig(stage, {
                target: await stage.models.loadTriangles('/meshes/bones/zanat_vertebra_L3.stl'),
                part: null,
                pegs: [
                    [
                        await stage.models.loadTriangles('/meshes/implants/pedicle_screw_475x30.stl'),
                        { position: [0, -29, 0] }
                    ]
                ],
                position: [17, 1052.3, -30.8],
                angles: [-90, 0, 0]
            });
            const placed = plain(await analyzer.analyze());
            analyzer.pegAxis = 'shape';
            const byShape = plain(await analyzer.analyze());
            implant.rotate(0, -30, 0);
            return [placed, byShape, plain(await analyzer.analyze())];
        });
        // The head is all but the last 30 mm.
        const contained = { pass: true, pegs: [{ status: 'contained', entryLength: expect.closeTo(18.3, 0) }] };
        expect(results).toMatchObject([contained, contained, { pass: false, pegs: [{ status: 'perforating' }] }]);
    });

    test('two million triangles are prepared in slices, a kilometre from the origin', async ({ dock }) => {
        const { seat, pegs, tasks } = await dock(
            async (stage, { PEG, plain, rig }) => {
                const geometry = new stage.pc.SphereGeometry({
                    radius: 100,
                    latitudeBands: 1000,
                    longitudeBands: 1000
                });
                const mesh = new stage.pc.Mesh(stage.device);
                mesh.setPositions(geometry.positions);
                mesh.setIndices(geometry.indices);
                mesh.update();
                const parent = stage.entity({ position: [1000, 0, 0], scale: [0.001, 0.001, 0.001] });
                const options = { target: mesh, parent, pegs: [[PEG]], position: [100, 0, 0], angles: [0, 0, -90] };
                const { analyzer } = rig(stage, { ...options, millimetresPerUnit: 1000 });
                let turns = 0;
                const timer = setInterval(() => turns++);
                const result = plain(await analyzer.analyze());
                clearInterval(timer);
                return { ...result, tasks: turns };
            },
            { warns: REPAIRS }
        );
        expect(seat).toMatchObject({ unknown: 0, minGap: expect.closeTo(0, 2), meanGap: expect.closeTo(1 / 3, 2) });
        expect(pegs).toMatchObject([{ status: 'contained', clearance: expect.closeTo(1.98, 2) }]);
        expect(tasks).toBeGreaterThan(100);
    });
});
