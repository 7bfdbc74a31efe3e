import { Quat, Vec3 } from 'playcanvas';
import type { GraphNode } from 'playcanvas';

import { Bounds } from '../geometry/bounds.js';
import type { GpuTable } from '../gpu/gpu-table.js';

import type { NodeSource } from './display/volume-output.js';
import { LatticeFrame } from './lattice-frame.js';
import { MAX_RESOLUTION } from './light-settings.js';

// Little-endian words: "GWLB", the version, and a checksum of all that follows. Then the header's floats, and then
// each plane of nodes as the atlas holds it.
const MAGIC = 0x424c5747;
const VERSION = 1;
const PREAMBLE_WORDS = 3;
const HEADER_FLOATS = 20;
const NODES_AT = PREAMBLE_WORDS + HEADER_FLOATS;

/** FNV-1a, a word at a time. A change in any one word always changes it. */
function checksum(words: Uint32Array): number {
    return words.subarray(PREAMBLE_WORDS).reduce((hash, word) => Math.imul(hash ^ word, 16777619), 2166136261) >>> 0;
}

/** The light of a volume as a file. Its box is stored relative to the entity, so that the two can move together. */
export async function writeBake(
    source: NodeSource,
    fogBounds: Bounds,
    entity: GraphNode,
    unit: number
): Promise<ArrayBuffer> {
    const { frame, planes, diffuses } = source;
    const unturn = new Quat().invert(entity.getRotation());
    const centre = unturn.transformVector(frame.centre.clone().sub(entity.getPosition()));
    const words = new Uint32Array(NODES_AT + 4 * planes * frame.nodes);
    const box = [...frame.dimensions, frame.cellSize, ...centre.toArray(), ...unturn.mul(frame.rotation).toArray()];
    new Float32Array(words.buffer).set(
        [...box, planes, Number(diffuses), unit, ...fogBounds.min, ...fogBounds.max],
        PREAMBLE_WORDS
    );

    const reads = Array.from({ length: planes }, (_, plane) => source.read(plane));
    (await Promise.all(reads)).forEach((nodes, plane) => words.set(nodes, NODES_AT + 4 * plane * frame.nodes));
    words.set([MAGIC, VERSION, checksum(words)]);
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
        if (
            !sane ||
            words.length !== NODES_AT + 4 * planes * sides[0] * sides[1] * sides[2] ||
            words[2] !== checksum(words)
        ) {
            throw new Error('is damaged or cut short. Copy it again as a binary file, or bake it again');
        }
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
