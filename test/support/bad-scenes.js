// Seeded damage to the meshes and transforms round all four components.

import * as pc from 'playcanvas';

import { isWellPut, observe } from './bad-values.js';
import { blob, random } from './shapes.js';
import { buildWorkshop } from './workshop.js';

const BAD_NUMBERS = [NaN, Infinity, -Infinity, 1e30];

/** A closed ball, and among its triangles some that are points, lines, copies, not finite, or of missing vertices. */
function damagedBall({ device }, next) {
    const pick = (length) => Math.floor(next() * length);
    const positions = blob(6);
    const vertices = positions.length / 3;
    const triangles = Array.from({ length: vertices / 3 }, (_, i) => [3 * i, 3 * i + 1, 3 * i + 2]);
    for (let i = 0; i < 40; i++) {
        const [a, b, c] = triangles[pick(triangles.length)];
        const spoilt = positions.push(...[0, 0, 0].with(pick(3), BAD_NUMBERS[pick(BAD_NUMBERS.length)])) / 3 - 1;
        const faults = [
            [a, a, a],
            [a, b, a],
            [a, b, c],
            [a, b, spoilt],
            [a, vertices + 1000 + pick(1000), c]
        ];
        triangles.splice(pick(triangles.length), 0, faults[i % faults.length]);
    }
    const mesh = new pc.Mesh(device);
    mesh.setPositions(positions);
    mesh.setIndices(triangles.flat());
    mesh.update();
    return mesh;
}

function spoilTransform(entity, how, number) {
    const [position, rotation, scale] = [
        entity.getLocalPosition(),
        entity.getLocalRotation(),
        entity.getLocalScale()
    ].map((it) => it.clone());
    ({
        position: () => entity.setLocalPosition(position.x, number, position.z),
        rotation: () => entity.setLocalRotation(NaN, 0, 0, 1),
        scale: () => entity.setLocalScale(scale.x, scale.y, number),
        'zero scale': () => entity.setLocalScale(0, 0, 0)
    })[how]();
    return () => {
        entity.setLocalPosition(position);
        entity.setLocalRotation(rotation);
        entity.setLocalScale(scale);
    };
}

/** Gives a line for each fault, what was said of the damaged mesh, and the answers once all is mended. */
export async function tryBadScenes(stage, { seed, every }) {
    const next = random(seed);
    const workshop = buildWorkshop(stage, { volume: { stepsPerFrame: 1 } });
    const { root, floor, collider, emitter, analyzer, volume, scripts } = workshop;
    const points = [Float32Array.of(-1, 0.5, 0), Float32Array.of(0, -1, 0)];
    const asks = [
        () => collider.traceSegments(Float32Array.of(2, 1, 0, 2, -3, 0)),
        () => Promise.all([emitter.readParticles(), emitter.readCoverage()]),
        () => analyzer.analyze(),
        () => volume.sampleIrradiance(...points)
    ];
    const faults = [];
    const attempt = async (label, kindsOfFault = 1) => {
        scripts.forEach(({ runtime }) => runtime.reporter.said.clear());
        const found = await observe(stage, () => {
            emitter.burst(20);
            return asks.map((ask) => ask());
        });
        const speakers = found.said.map((message) => message.split(' ')[0]);
        const isWordy = (speaker) => speakers.filter((other) => other === speaker).length > kindsOfFault;
        if (speakers.some(isWordy) || !found.said.every(isWellPut)) {
            found.faults.push(`says ${JSON.stringify(found.said)}`);
        }
        faults.push(...found.faults.map((fault) => `${label}: ${fault.slice(0, 500)}`));
        return [...new Set(speakers)].sort();
    };

    const ball = stage.solid(damagedBall(stage, next), {
        name: 'Ball',
        parent: floor,
        position: [0.3, 0, 0.3],
        scale: [0.1, 0.6, 0.1]
    });
    const speakers = await attempt('a damaged mesh', 5);
    ball.destroy();

    const ways = ['position', 'rotation', 'scale', 'zero scale'];
    for (const name of ['Floor', 'Nozzle', 'Part', 'Plate', 'Peg', 'Lamp', 'Volume', 'Workshop']) {
        for (const how of every ? ways : [ways[Math.floor(next() * ways.length)]]) {
            const number = BAD_NUMBERS[Math.floor(next() * BAD_NUMBERS.length)];
            const mend = spoilTransform(root.findByName(name), how, number);
            await attempt(`${name}'s ${how} (${number})`);
            mend();
        }
    }
    return { faults, speakers, mended: await workshop.examine() };
}
