import { Quat, Vec3 } from 'playcanvas';
import type { GraphNode } from 'playcanvas';

import { Bounds } from '../../geometry/bounds.js';
import type { GpuTable } from '../../gpu/gpu-table.js';
import type { NodeSource } from '../display/volume-output.js';
import { LatticeFrame } from '../lattice-frame.js';
import { MAX_RESOLUTION } from '../light-settings.js';
import type { LightSettings } from '../light-settings.js';

import { checksum } from './checksum.js';
import { markMeshes } from './mesh-marks.js';

// Little-endian words: "GWLB", the version, and a checksum of all that follows. Then the header's floats, each plane of
// nodes as the atlas holds it, and the marks of the meshes.
const MAGIC = 0x424c5747;
const VERSION = 2;
const PREAMBLE_WORDS = 3;
const HEADER_FLOATS = 20;
const NODES_AT = PREAMBLE_WORDS + HEADER_FLOATS;

/** The light of a volume as a file. Its box is stored relative to the entity, so that the two can move together. */
export async function writeBake(source: NodeSource, fogBounds: Bounds, settings: LightSettings): Promise<ArrayBuffer> {
    const { app, entity } = settings.script;
    const { frame, planes, diffuses } = source;
    const unturn = new Quat().invert(entity.getRotation());
    const centre = unturn.transformVector(frame.centre.clone().sub(entity.getPosition()));
    const box = [...frame.dimensions, frame.cellSize, ...centre.toArray(), ...unturn.mul(frame.rotation).toArray()];
    const header = [...box, planes, Number(diffuses), settings.unit, ...fogBounds.min, ...fogBounds.max];
    const reads = Array.from({ length: planes }, (_, plane) => source.read(plane));

    // Light that was not solved again still belongs to the meshes that it was baked among.
    const marking =
        source instanceof Bake
            ? source.marks
            : markMeshes(app, frame).then((all) => all.flatMap(({ floats }) => floats));
    const [nodes, marks] = await Promise.all([Promise.all(reads), marking]);

    const marksAt = NODES_AT + 4 * planes * frame.nodes;
    const words = new Uint32Array(marksAt + marks.length);
    const floats = new Float32Array(words.buffer);
    floats.set(header, PREAMBLE_WORDS);
    nodes.forEach((texels, plane) => words.set(texels, NODES_AT + 4 * plane * frame.nodes));
    floats.set(marks, marksAt);
    words.set([MAGIC, VERSION, checksum(words.subarray(PREAMBLE_WORDS))]);
    return words.buffer;
}

/** A file from `writeBake`, ready to be shown. */
export class Bake implements NodeSource {
    readonly baked = true;
    readonly planes: number;
    readonly diffuses: boolean;
    readonly unit: number;
    readonly fogBounds = new Bounds();
    frame: LatticeFrame;

    /** Of the meshes that it was made among: see mesh-marks.ts. */
    readonly marks: Float32Array;

    private readonly words: Uint32Array;
    private readonly header: number[];

    /** Throws what is wrong with the file, to follow its name in a message. */
    constructor(bytes: unknown, entity: GraphNode) {
        const buffer = bytes instanceof ArrayBuffer ? bytes : new ArrayBuffer(0);
        const words = new Uint32Array(buffer, 0, Math.floor(buffer.byteLength / 4));
        if (words[0] !== MAGIC) {
            throw new Error('is not a light bake. Give it a binary asset of a file from saveBake()');
        }
        if (words.length >= NODES_AT && words[1] !== VERSION) {
            throw new Error(
                `has format version ${words[1]}, and this Gridwork reads version ${VERSION}. Bake it again`
            );
        }
        this.words = words;
        this.header = words.length < NODES_AT ? [] : [...new Float32Array(buffer, 4 * PREAMBLE_WORDS, HEADER_FLOATS)];
        const [planes, diffuses, unit, ...fog] = this.header.slice(11);
        const sides = this.header.slice(0, 3);
        const sane =
            [2, 3].includes(planes) &&
            sides.every((side) => Number.isInteger(side) && side > 1 && side <= MAX_RESOLUTION);
        const marksAt = NODES_AT + 4 * planes * sides[0] * sides[1] * sides[2];
        if (!sane || words.length < marksAt || words[2] !== checksum(words.subarray(PREAMBLE_WORDS))) {
            throw new Error('is damaged or cut short. Copy it again as a binary file, or bake it again');
        }
        this.marks = new Float32Array(buffer, 4 * marksAt, words.length - marksAt);
        this.planes = planes;
        this.diffuses = diffuses === 1;
        this.unit = unit;
        this.fogBounds.min.splice(0, 3, ...fog.slice(0, 3));
        this.fogBounds.max.splice(0, 3, ...fog.slice(3));
        this.frame = this.frameOn(entity);
    }

    /** Where its lattice lies for an entity as it is posed now. */
    frameOn(entity: GraphNode): LatticeFrame {
        const { header } = this;
        const centre = entity
            .getRotation()
            .transformVector(new Vec3(header.slice(4, 7)))
            .add(entity.getPosition());
        const rotation = new Quat().mul2(entity.getRotation(), new Quat(header.slice(7, 11)));
        return new LatticeFrame(centre, rotation, header[3], header.slice(0, 3));
    }

    upload(table: GpuTable, firstTexel: number): void {
        for (let plane = 0; plane < this.planes; plane++) {
            table.write(firstTexel + plane * this.frame.paddedNodes, this.plane(plane));
        }
    }

    read(plane: number): Promise<Uint32Array> {
        return Promise.resolve(this.plane(plane));
    }

    private plane(plane: number): Uint32Array {
        const length = 4 * this.frame.nodes;
        return this.words.subarray(NODES_AT + plane * length, NODES_AT + (plane + 1) * length);
    }
}
