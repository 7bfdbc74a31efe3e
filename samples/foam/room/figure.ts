import { Entity, Mat4, Skin, SkinInstance, Vec3, math } from 'playcanvas';
import type { Geometry, GraphicsDevice } from 'playcanvas';

import { ModelBuilder } from '../../common/model-builder.js';
import type { Finish } from '../../common/model-builder.js';
import { box, lathe, sphere } from '../../common/shapes.js';
import type { Triple } from '../../common/shapes.js';

import { HELMET, IRON, LINEN, NAVY, OVERALL } from './finishes.js';

/** Each bone's parent and joint, for a figure that stands at the origin and faces +Z. */
const JOINTS: Record<string, [parent: string | null, joint: Triple]> = {
    hips: [null, [0, 0.92, 0]],
    chest: ['hips', [0, 1.12, 0]],
    leftThigh: ['hips', [0.09, 0.92, 0]],
    leftShin: ['leftThigh', [0.09, 0.5, 0]],
    rightThigh: ['hips', [-0.09, 0.92, 0]],
    rightShin: ['rightThigh', [-0.09, 0.5, 0]],
    leftArm: ['chest', [0.225, 1.4, 0]],
    leftForearm: ['leftArm', [0.225, 1.12, 0]],
    rightArm: ['chest', [-0.225, 1.4, 0]],
    rightForearm: ['rightArm', [-0.225, 1.12, 0]]
};

const BONES = /* @__PURE__ */ Object.keys(JOINTS);

/** How far either side of a joint the skin follows both of its bones. */
const BLEND = 0.08;

/** A rounded limb through some radii, spaced evenly from one height up to another. */
function limb(bottom: number, top: number, radii: number[]): Geometry {
    const RINGS = 24;
    const outline = Array.from({ length: RINGS + 1 }, (_, ring): [number, number] => {
        const share = (1 - Math.cos((Math.PI * ring) / RINGS)) / 2;
        const at = Math.min(share * (radii.length - 1), radii.length - 1.001);
        const radius = math.lerp(radii[Math.floor(at)], radii[Math.floor(at) + 1], at % 1);
        const fromEnd = Math.min((Math.min(share, 1 - share) * (top - bottom)) / radius, 1);
        return [radius * Math.sqrt(fromEnd * (2 - fromEnd)), math.lerp(bottom, top, share)];
    });
    return lathe(outline);
}

/** Gives a shape to one bone below a joint, and to another above it. */
function bind(shape: Geometry, y: number, below: string, above: string, joint: number): Geometry {
    const heights = Array.from(shape.positions ?? []).filter((_, i) => i % 3 === 1);
    shape.blendIndices = heights.flatMap(() => [BONES.indexOf(below), BONES.indexOf(above), 0, 0]);
    shape.blendWeights = heights.flatMap((height) => {
        const share = math.smoothstep(joint - BLEND, joint + BLEND, y + height);
        return [1 - share, share, 0, 0];
    });
    return shape;
}

function buildBody(device: GraphicsDevice): Entity {
    const builder = new ModelBuilder();
    const add = (shape: Geometry, finish: Finish, at: Triple, below: string, above = below, joint = 0): void =>
        builder.add(bind(shape, at[1], below, above, joint), finish, at);
    add(limb(0.84, 1.5, [0.16, 0.155, 0.17, 0.19]), OVERALL, [0, 0, 0], 'hips', 'chest', 1.12);
    add(sphere(0.105), LINEN, [0, 1.6, 0.01], 'chest');
    add(
        lathe([
            [0, 0],
            [0.145, 0],
            [0.115, 0.02],
            [0.1, 0.07],
            [0.06, 0.11],
            [0, 0.12]
        ]),
        HELMET,
        [0, 1.62, 0.01],
        'chest'
    );
    for (const side of ['left', 'right']) {
        const [legX, armX] = [JOINTS[`${side}Thigh`][1][0], JOINTS[`${side}Arm`][1][0]];
        add(limb(0.03, 1, [0.05, 0.06, 0.075, 0.09]), NAVY, [legX, 0, 0], `${side}Shin`, `${side}Thigh`, 0.5);
        add(box(0.11, 0.1, 0.26, 0.045), IRON, [legX, 0.05, 0.06], `${side}Shin`);
        add(limb(0.86, 1.46, [0.04, 0.048, 0.06]), OVERALL, [armX, 0, 0], `${side}Forearm`, `${side}Arm`, 1.12);
        add(sphere(0.048), LINEN, [armX, 0.85, 0], `${side}Forearm`);
    }
    return builder.build('Figure', device);
}

/** A skinned person in work clothes. */
export function createFigure(device: GraphicsDevice): Entity {
    const figure = buildBody(device);
    const joints = BONES.map((name) => new Vec3(JOINTS[name][1]));
    const bones = BONES.map((name) => new Entity(name));
    bones.forEach((bone, i) => {
        (bones[BONES.indexOf(JOINTS[bone.name][0] ?? '')] ?? figure).addChild(bone);
        bone.setPosition(joints[i]);
    });
    const inverseBindPose = joints.map(({ x, y, z }) => new Mat4().setTranslate(-x, -y, -z));
    const skin = new Skin(device, inverseBindPose, BONES);
    for (const meshInstance of figure.render?.meshInstances ?? []) {
        Object.assign(meshInstance.mesh ?? {}, { skin });
        meshInstance.skinInstance = Object.assign(new SkinInstance(skin), { bones });
    }
    return figure;
}

/** Poses it for a number of strides into a walk. */
export function stride(figure: Entity, strides: number): void {
    const turn = (bone: string, x: number, y = 0): void => figure.findByName(bone)?.setLocalEulerAngles(x, y, 0);
    const phase = 2 * Math.PI * strides;
    figure.findByName('hips')?.setLocalPosition(0, JOINTS.hips[1][1] - 0.04 * Math.sin(phase) ** 2, 0);
    turn('chest', 3, 7 * Math.sin(phase));
    for (const [side, angle] of [
        ['left', phase],
        ['right', phase + Math.PI]
    ] as const) {
        turn(`${side}Thigh`, -4 - 22 * Math.sin(angle));
        turn(`${side}Shin`, 5 + 45 * Math.max(Math.cos(angle + 0.5), 0) ** 2);
        turn(`${side}Arm`, 22 * Math.sin(angle));
        turn(`${side}Forearm`, -22 + 12 * Math.sin(angle));
    }
}
