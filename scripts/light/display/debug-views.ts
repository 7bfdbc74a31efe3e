import { CULLFACE_NONE, Color, Mesh, PRIMITIVE_LINES, PlaneGeometry, StandardMaterial, Vec2, Vec3 } from 'playcanvas';
import type { AppBase } from 'playcanvas';

import sliceShader from '#shaders/light/slice.wgsl';

import { MaterialPatch } from '../../shading/material-patch.js';
import { LightDebugView } from '../attributes/debug-attributes.js';
import type { Lattice } from '../lattice/lattice.js';
import { linkVelocity } from '../lattice/velocities.js';
import type { LatticeFrame } from '../lattice-frame.js';
import type { LightSettings } from '../light-settings.js';
import { Watch } from '../watch.js';

import { Overlay } from './overlay.js';

const MAX_VIEWED_LINKS = 500_000;
const AXIS_LINKS = [4, 10, 12, 14, 16, 22];

/** How to turn a plane that faces y to lie across each axis, and which of the box's sides its x and z then follow. */
const SLICES = {
    x: { axis: 0, angles: [0, 0, 90], sides: [1, 2] },
    y: { axis: 1, angles: [0, 0, 0], sides: [0, 2] },
    z: { axis: 2, angles: [90, 0, 0], sides: [0, 1] }
};

function glowingMaterial(emissive: Color): StandardMaterial {
    const unlit = { useLighting: false, useSkybox: false, useFog: false, useTonemap: false, cull: CULLFACE_NONE };
    return Object.assign(new StandardMaterial(), unlit, { diffuse: Color.BLACK, emissive });
}

function createSlice(app: AppBase): Overlay {
    const material = glowingMaterial(Color.WHITE);
    const slots = { surface: 'litArgs_emission = sliceColor(vPositionW);' };
    new MaterialPatch(app.graphicsDevice, { define: 'GRIDWORK_SLICE', shader: sliceShader, slots }).add(material);
    const geometry = new PlaneGeometry({ halfExtents: new Vec2(0.5, 0.5), widthSegments: 1, lengthSegments: 1 });
    return new Overlay(app, Mesh.fromGeometry(app.graphicsDevice, geometry), material);
}

/** The ends of the blocked links along the axes, in the world. With the diagonals, nothing could be seen. */
function blockedLinks(shape: Uint32Array, { dimensions, nodes, toWorld }: LatticeFrame): number[] {
    const [width, height] = dimensions;
    const ends: number[] = [];
    for (let i = 0; i < nodes && ends.length < 6 * MAX_VIEWED_LINKS; i++) {
        for (const link of AXIS_LINKS) {
            if ((shape[4 * i] >> link) & 1) {
                // Each end draws its own half.
                const node = new Vec3(i % width, Math.floor(i / width) % height, Math.floor(i / (width * height)));
                const middle = linkVelocity(link).mulScalar(-0.5).add(node);
                ends.push(...toWorld.transformPoint(node).toArray(), ...toWorld.transformPoint(middle).toArray());
            }
        }
    }
    return ends;
}

/** A volume's slice, and its blocked links. */
export class DebugViews {
    private slice: Overlay | null = null;
    private links: Overlay | null = null;
    private readonly sliceWatch = new Watch();
    private readonly linksWatch = new Watch();
    private reading = false;

    /** The ends of the links that have been read but are not yet drawn. */
    private ends: number[] | null = null;

    constructor(private readonly settings: LightSettings) {}

    /** @param shapeVersion - Changes when the lattice's links do. */
    update(frame: LatticeFrame | undefined, lattice: Lattice | undefined, shapeVersion: number | undefined): void {
        const { debugView } = this.settings.choices;
        this.updateSlice(debugView === LightDebugView.Slice ? frame : undefined);
        this.updateLinks(debugView === LightDebugView.Links ? lattice : undefined, shapeVersion);
    }

    destroy(): void {
        this.slice?.destroy();
        this.links?.destroy();
    }

    private updateSlice(frame: LatticeFrame | undefined): void {
        const { numbers, choices, script } = this.settings;
        const { slicePosition, sliceBrightest } = numbers;
        if (!this.sliceWatch.note(frame).note(choices.sliceAxis).note(slicePosition).note(sliceBrightest).changed()) {
            return;
        }
        if (!frame) {
            this.slice?.destroy();
            this.slice = null;
            return;
        }
        const { node, material } = (this.slice ??= createSlice(script.app));
        const { axis, angles, sides } = SLICES[choices.sliceAxis];
        const place = frame.dimensions.map((count, i) => count * (i === axis ? slicePosition : 0.5) - 0.5);
        const [width, depth] = sides.map((side) => frame.dimensions[side] * frame.cellSize);
        node.setLocalPosition(frame.toWorld.transformPoint(new Vec3(place)));
        node.setLocalRotation(frame.rotation);
        node.rotateLocal(new Vec3(angles));
        node.setLocalScale(width, 1, depth);
        material.setParameter('sliceBrightest', sliceBrightest);
    }

    private updateLinks(lattice: Lattice | undefined, shapeVersion: number | undefined): void {
        const { app } = this.settings.script;
        if (this.ends || !lattice) {
            this.links?.destroy();
            this.links = null;
        }
        if (this.ends?.length && lattice) {
            const mesh = new Mesh(app.graphicsDevice);
            mesh.setPositions(this.ends);
            mesh.update(PRIMITIVE_LINES);
            this.links = new Overlay(app, mesh, glowingMaterial(new Color(1, 0.3, 0.1)));
        }
        this.ends = null;
        if (!this.reading && this.linksWatch.note(lattice).note(shapeVersion).changed() && lattice) {
            void this.readLinks(lattice);
        }
    }

    private async readLinks({ shape, frame }: Lattice): Promise<void> {
        this.reading = true;
        this.ends = blockedLinks(await shape.read(0, 0, frame.nodes).catch(() => new Uint32Array(0)), frame);
        this.reading = false;
        if (this.ends.length >= 6 * MAX_VIEWED_LINKS) {
            this.settings.reporter.warn(
                `debugView shows only the first ${MAX_VIEWED_LINKS} links. Lower the resolution.`
            );
        }
    }
}
