// One closed cube, and a question for each component that has a closed-form answer at any size and place.

import * as pc from 'playcanvas';

import { direction, random } from './shapes.js';

const TURN = new pc.Quat().setFromEulerAngles(20, 35, 10);
const UNTURN = TURN.clone().invert();
const PARTICLES = 6000;

/** What each answer should be, and how far off it may be. Lengths are in sides of the cube. */
export const ANSWERS = {
    traceError: [0, 2e-6],
    traceMisses: [0, 0],
    particlesInside: [PARTICLES, 0],
    fallError: [0, 1e-4],
    gap: [0.002, 2e-6],
    clearance: [0.08, 2e-6],
    pegContained: [1, 0],
    glow: [0.4, 0.01]
};

/** The answers that are wrong, as text. */
export function mistakes(found) {
    return Object.entries(ANSWERS).flatMap(([name, [right, allowed]]) =>
        Math.abs(found[name] - right) <= allowed ? [] : `${name} is ${found[name]}, not ${right}`
    );
}

export class Exam {
    /** @param divisions - Along each edge. The cube has twelve times its square in triangles. */
    constructor(stage, { size = 1, origin = [0, 0, 0], divisions = 4 } = {}) {
        Object.assign(this, { stage, size, origin: new pc.Vec3(origin) });
        const material = Object.assign(new pc.StandardMaterial(), {
            diffuse: new pc.Color(0.5, 0.5, 0.5).gamma(),
            emissive: new pc.Color(0.2, 0.2, 0.2).gamma(),
            cull: pc.CULLFACE_NONE
        });
        material.update();
        this.cube = stage.entity({ name: 'Cube', position: origin });
        this.cube.addComponent('render', {
            meshInstances: [new pc.MeshInstance(this.createMesh(divisions), material)]
        });
    }

    /** From the cube's own space, in which it spans -0.5 to 0.5. */
    toWorld(point) {
        return TURN.transformVector(new pc.Vec3(point)).mulScalar(this.size).add(this.origin).toArray();
    }

    toCube(values, at) {
        return UNTURN.transformVector(new pc.Vec3().fromArray(values, at).sub(this.origin)).divScalar(this.size);
    }

    createMesh(divisions) {
        const side = divisions + 1;
        const positions = new Float32Array(18 * side ** 2);
        const indices = new Uint32Array(36 * divisions ** 2);
        const [corner, point] = [[], new pc.Vec3()];
        for (let vertex = 0, at = 0; vertex < 6 * side ** 2; vertex++) {
            const [u, v, face] = [vertex % side, Math.floor(vertex / side) % side, Math.floor(vertex / side ** 2)];
            corner[face % 3] = face < 3 ? 0.5 : -0.5;
            corner[(face + (face < 3 ? 1 : 2)) % 3] = u / divisions - 0.5;
            corner[(face + (face < 3 ? 2 : 1)) % 3] = v / divisions - 0.5;
            TURN.transformVector(point.fromArray(corner), point)
                .mulScalar(this.size)
                .toArray(positions, 3 * vertex);
            if (u < divisions && v < divisions) {
                indices.set([vertex, vertex + 1, vertex + side + 1, vertex, vertex + side + 1, vertex + side], at);
                at += 6;
            }
        }
        const mesh = new pc.Mesh(this.stage.device);
        mesh.setPositions(positions);
        mesh.setIndices(indices);
        mesh.update();
        return mesh;
    }

    async trace(collider) {
        const next = random(1);
        const ends = (length) => this.toWorld(direction(next).map((value) => length * value));
        const segments = Float32Array.from(Array.from({ length: 10000 }, () => [ends(0.4), ends(1)]).flat(2));
        const { fractions } = await collider.traceSegments(segments);
        const errors = fractions.map((fraction, i) => {
            const hit = new pc.Vec3().lerp(this.toCube(segments, 6 * i), this.toCube(segments, 6 * i + 3), fraction);
            return Math.abs(Math.max(...hit.toArray().map(Math.abs)) - 0.5);
        });
        return { traceError: Math.max(...errors), traceMisses: fractions.filter((fraction) => fraction < 0).length };
    }

    /** A burst bounces and slides about inside; then one particle is dropped, and sticks straight under its start. */
    async spray() {
        const { stage, size } = this;
        const gravity = TURN.transformVector(new pc.Vec3(0, -10 * size, 0));
        const emitter = stage.emitter(
            { speed: 8 * size, spreadAngle: 360, bounce: 0.5, gravity },
            { position: this.toWorld([0.1, 0.2, 0.3]) }
        );
        const fire = async (count) => {
            await emitter.readCounts();
            emitter.reset();
            emitter.burst(count);
            stage.step(15, 1 / 30);
            const { positions } = await emitter.readParticles();
            return Array.from({ length: positions.length / 3 }, (_, i) => this.toCube(positions, 3 * i));
        };
        // A position is reported as a float32. One that had escaped would by now be far outside.
        const inside = (await fire(PARTICLES)).filter((point) => point.toArray().every((x) => Math.abs(x) < 0.5001));
        Object.assign(emitter, { speed: 0, onHit: 'stick' });
        const [dropped] = await fire(1);
        emitter.entity.destroy();
        return { particlesInside: inside.length, fallError: dropped?.distance(new pc.Vec3(0.1, -0.5, 0.3)) };
    }

    /** A plate hovers over the top, and its peg passes near a side. */
    async dock() {
        const { stage, size } = this;
        const part = stage.entity({ name: 'Part', position: this.toWorld([0.4, 0.502, 0]) });
        part.setLocalRotation(TURN);
        part.setLocalScale(size, size, size);
        stage.solid('box', { parent: part, position: [0, 0.01, 0], scale: [0.16, 0.02, 0.16] });
        const peg = stage.solid('box', { parent: part, position: [0, -0.19, 0], scale: [0.04, 0.4, 0.04] });
        const millimetres = 1000 * size;
        const properties = { tolerance: 0.001 * millimetres, entryDepth: 0.1 * millimetres, resolution: 64 };
        const analyzer = stage.script(part, stage.gridwork.DockingAnalyzer, {
            target: this.cube,
            pegs: [peg],
            ...properties
        });
        const { seat, pegs } = await analyzer.analyze();
        part.destroy();
        return {
            gap: seat.meanGap / millimetres,
            clearance: pegs[0].clearance / millimetres,
            pegContained: Number(pegs[0].status === 'contained')
        };
    }

    /** Walls that emit e and reflect r settle at e / (1 - r). What a lamp adds has no closed form, but has no scale either. */
    async illuminate() {
        const { stage, size, origin } = this;
        const entity = stage.entity({ name: 'Volume', position: origin.toArray() });
        entity.setLocalRotation(TURN);
        const volume = stage.script(entity, stage.gridwork.LbmLightVolume, {
            resolution: 10,
            size: new pc.Vec3(1, 1, 1).mulScalar(1.2 * size)
        });
        const onFloor = async () => {
            await volume.converge();
            const up = TURN.transformVector(pc.Vec3.UP).toArray();
            return (
                await volume.sampleIrradiance(Float32Array.from(this.toWorld([0.1, -0.5, 0])), Float32Array.from(up))
            )[0];
        };
        const glow = await onFloor();
        const lamp = stage.entity({ position: this.toWorld([0, 0.2, 0]) });
        lamp.addComponent('light', { type: 'omni', range: 2 * size });
        const lit = await onFloor();
        [entity, lamp].forEach((each) => each.destroy());
        return { glow, lamplight: lit - glow };
    }

    /** Asks every component in turn, and takes the scene away again. */
    async sit() {
        const collider = this.stage.collider(this.cube);
        const found = { ...(await this.trace(collider)), ...(await this.spray()) };
        collider.enabled = false;
        Object.assign(found, await this.dock(), await this.illuminate());
        this.cube.destroy();
        return { ...found, mistakes: mistakes(found) };
    }
}
