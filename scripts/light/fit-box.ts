import { Bounds } from '../geometry/bounds.js';

import { gapBetween } from './lattice-frame.js';

/** A mesh that is no taller than this share of its width may be ground. */
const FLATNESS = 0.15;

/** In world units. A single mesh larger than this is scenery, such as a sky dome or a mountain. */
const LARGEST_BUILDING = 200;

/** In world units. A flat mesh that is lower than this has no room in it. */
const STOREY = 2;

/** Ground that is no wider than this many times what stands on it is a floor. */
const WIDEST_FLOOR = 1.5;

/** Only the largest meshes are tried as the heart of the scene, which keeps the search linear. */
const SEEDS = 16;

/** A mesh's box, in the volume's axes, with the volume's entity at the origin. */
export interface FitItem {
    readonly bounds: Bounds;

    /** Whether it takes no light, as a sky does not. */
    readonly unlit: boolean;

    /** The box round its upright triangles, which is slow to find. */
    readonly findWalls?: () => Bounds;
}

const isFlat = ({ bounds }: FitItem): boolean =>
    bounds.extent(1) <= FLATNESS * Math.min(bounds.extent(0), bounds.extent(2));

const isScenery = ({ bounds, unlit }: FitItem): boolean => unlit || bounds.longestExtent > LARGEST_BUILDING;

/** Parts a building from the ground that is in one mesh with it. */
function splitFromGround(item: FitItem): FitItem[] {
    const walls = isFlat(item) && item.bounds.extent(1) > STOREY ? item.findWalls?.() : null;
    if (!walls || walls.empty || item.bounds.longestExtent <= WIDEST_FLOOR * walls.longestExtent) {
        return [item];
    }
    const [ground, building] = [new Bounds().add(item.bounds), new Bounds().add(walls)];
    ground.max[1] = walls.min[1];
    building.max[1] = item.bounds.max[1];
    return [ground, building].map((bounds) => ({ bounds, unlit: item.unlit }));
}

/** Takes from `items` all that can be reached from the first, by gaps no wider than what has been gathered. */
function takeCluster(items: Set<FitItem>): { bounds: Bounds; bulk: number } {
    const bounds = new Bounds();
    let bulk = 0;
    for (let left = Infinity; items.size < left;) {
        left = items.size;
        for (const item of items) {
            if (bounds.empty || gapBetween(bounds, item.bounds) <= bounds.longestExtent) {
                bounds.add(item.bounds);
                bulk += item.bounds.longestExtent;
                items.delete(item);
            }
        }
    }
    return { bounds, bulk };
}

/** The cluster with the most in it, for its distance from the entity. */
function mainCluster(items: FitItem[]): Bounds {
    const left = new Set(items.toSorted((a, b) => b.bounds.longestExtent - a.bounds.longestExtent));
    const entity = new Bounds();
    entity.addPoint(0, 0, 0);
    let best = { bounds: new Bounds(), score: -1 };
    for (let seed = 0; seed < SEEDS && left.size > 0; seed++) {
        const { bounds, bulk } = takeCluster(left);
        const score = bulk / (1 + gapBetween(bounds, entity) / bounds.longestExtent) ** 2;
        best = score > best.score ? { bounds, score } : best;
    }
    return best.bounds;
}

/** The box round what matters in a scene: not its ground, its sky or its far outliers. Empty if there is nothing. */
export function fitBox(meshes: FitItem[]): Bounds {
    const items = meshes.flatMap(splitFromGround);

    // Things stand on ground, and rise above it. A flat mesh that is taller than all of them is a low building.
    const top = items.reduce(
        (highest, item) => (isFlat(item) || isScenery(item) ? highest : Math.max(highest, item.bounds.max[1])),
        -Infinity
    );
    const housesAll = ({ bounds }: FitItem): boolean => bounds.max[1] > top && bounds.extent(1) > STOREY;
    const upright = items.filter((item) => !isFlat(item) || housesAll(item));
    const things = [upright.filter((item) => !isScenery(item)), upright, items].find((list) => list.length > 0) ?? [];
    const box = mainCluster(things);
    const size = box.longestExtent;
    for (const item of items) {
        const { bounds } = item;
        if (gapBetween(box, bounds) > size / 4) {
            continue;
        }
        if (bounds.longestExtent <= WIDEST_FLOOR * size) {
            box.add(bounds);
        } else if (isFlat(item) && bounds.max[1] <= box.min[1]) {
            // The box reaches down to the ground, though not along it.
            box.min[1] = bounds.max[1];
        }
    }
    return box;
}
