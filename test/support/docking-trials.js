// Seeded poses of a pegged plate on a real mesh, checked against brute force.

import { ReferenceSolid } from './docking-reference.js';
import { cylinder, rig, seatPoint } from './docking-rig.js';
import { placed } from './reference.js';
import { bounds, direction, random } from './shapes.js';

const PEG_SIDES = 8;
const PEG_RINGS = 9;

/** Puts a part near a random point of a surface, inserted roughly against its normal. */
function placeOn({ pc }, implant, solid, size, next) {
    const face = solid.faces[Math.floor(next() * solid.faces.length)];
    const normal = new pc.Vec3(face.getNormal(face.middle.clone()).toArray());
    const outward = new pc.Vec3(direction(next)).mulScalar(0.3).add(normal).normalize();
    implant.setLocalRotation(new pc.Quat().setFromDirections(pc.Vec3.UP, outward));
    implant.setLocalPosition(new pc.Vec3(face.middle.toArray()).addScaled(outward, size * (0.4 * next() - 0.25)));
    return outward.mulScalar(-1).toArray();
}

/** The worst error among some samples of a slanted plate, in both metrics, and how many were on each side. */
export async function compareMaps(stage, triangles) {
    const solid = new ReferenceSolid(triangles);
    const { implant, analyzer } = rig(stage, {
        target: triangles,
        position: [1, 7, 0],
        angles: [10, 20, 5],
        resolution: 64
    });
    const along = implant.up.clone().mulScalar(-1).toArray();
    const report = { worst: 0, inside: 0, outside: 0 };
    const next = random(5);
    for (const metric of ['insertion', 'closest']) {
        await Object.assign(analyzer, { metric }).analyze();
        for (let i = 0; i < 60; i++) {
            const [u, v] = [next(), next()].map((share) => (Math.floor(64 * share) + 0.5) / 64);
            const point = seatPoint(implant, analyzer.map, u, v);
            const { gap } = solid.gap(point, along);
            const exact = metric === 'closest' && gap < Infinity ? Math.sign(gap) * solid.distance(point) : gap;
            const measured = analyzer.map.gapAt(u, v);
            report.worst = Math.max(
                report.worst,
                gap < Infinity ? Math.abs(measured - exact) : Number(!isNaN(measured))
            );
            report[gap < 0 ? 'inside' : 'outside']++;
        }
    }
    return report;
}

/**
 * @param {number} options.size - The plate's half width, in the mesh's units.
 * @param {boolean} options.plain - Whether no face is buried, so that the nearest face is on the surface.
 */
export async function tryPoses(stage, url, { millimetresPerUnit, size, poses, plain, samples = 8 }) {
    const triangles = await stage.models.loadTriangles(url);
    const solid = new ReferenceSolid(triangles);
    const [radius, entry, tip] = [0.12, 0.2, 0.7].map((share) => share * size);
    const { implant, analyzer } = rig(stage, {
        target: triangles,
        part: stage.shapes.floor(size),
        pegs: [[cylinder(radius, 0, -tip, PEG_SIDES)]],
        millimetresPerUnit,
        entryDepth: entry * millimetresPerUnit,
        resolution: 64
    });
    if (url.endsWith('.glb')) {
        analyzer.target = await stage.models.loadContainer(stage, url);
    }
    const allowed = Math.max(0.01, 1e-6 * bounds(triangles).size * millimetresPerUnit);
    const report = { gaps: 0, worstGap: 0, statuses: {}, wrong: [], warnings: [] };
    const next = random(7);

    for (let pose = 0; pose < poses; pose++) {
        const check = (holds, ...what) => holds || report.wrong.push([pose, ...what].join(' '));
        const along = placeOn(stage, implant, solid, size, next);
        analyzer.metric = plain && pose % 2 ? 'closest' : 'insertion';
        const { pegs, warnings } = await analyzer.analyze();
        report.warnings = warnings;

        for (let i = 0; i < samples; i++) {
            const [u, v] = [next(), next()].map((share) => (Math.floor(64 * share) + 0.5) / 64);
            const point = seatPoint(implant, { width: 2 * size }, u, v);
            const measured = analyzer.map.gapAt(u, v);
            const { gap, cosine } = solid.gap(point, along);
            const exact = analyzer.metric === 'closest' ? Math.sign(gap) * solid.distance(point) : gap;
            if (gap > size * Math.sqrt(8)) {
                check(Number.isNaN(measured), 'overhang', measured);
            } else if (cosine > 0.1) {
                const error = Math.abs(measured - exact * millimetresPerUnit);
                check(error <= allowed, analyzer.metric, measured, exact * millimetresPerUnit);
                report.gaps++;
                report.worstGap = Math.max(report.worstGap, error);
            }
        }

        // Points on the long edges of the peg beyond its entry zone, and on its axis at each end.
        const points = Array.from({ length: PEG_SIDES * PEG_RINGS }, (_, i) => {
            const turn = (2 * Math.PI * i) / PEG_SIDES;
            const depth = entry + ((tip - entry) * Math.floor(i / PEG_SIDES)) / (PEG_RINGS - 1);
            return [radius * Math.cos(turn), -depth, radius * Math.sin(turn)];
        })
            .concat([
                [0, -entry, 0],
                [0, -tip, 0]
            ])
            .map((point) => placed(point, implant));
        const [{ status, clearance, breachDepth, breachPoint }] = pegs;
        const outside = points.filter((point) => !solid.contains(point));
        const around = solid.near(points[0], 6 * size);
        const distances = (some) => some.map((point) => around.distance(point) * millimetresPerUnit);
        report.statuses[status] = (report.statuses[status] ?? 0) + 1;
        check(status !== 'contained' || outside.length === 0, 'false contained');
        check(status !== 'outside' || outside.length === points.length, 'false outside');
        check(status !== 'proud' || !outside.includes(points.at(-1)), 'false proud');
        if (status === 'contained' && plain) {
            const sampled = Math.min(...distances(points));
            check(
                clearance <= sampled + allowed / 10 && clearance > sampled - 0.07 * size * millimetresPerUnit,
                'clearance',
                clearance,
                sampled
            );
        } else if (status !== 'contained' && status !== 'unknown') {
            // The breach point is the witness that the peg is out, however thin the sliver.

            const witness = breachPoint.toArray();
            check(solid.winding(witness) < 0.5, 'breach point inside', breachDepth);
            check(Math.abs(distances([witness])[0] - breachDepth) < allowed, 'breach point', breachDepth);
            check(
                breachDepth > Math.max(...distances(outside)) - allowed,
                'breach depth',
                breachDepth,
                Math.max(...distances(outside))
            );
        }
    }
    return report;
}
