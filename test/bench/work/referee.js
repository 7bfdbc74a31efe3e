import { DoubleSide, Ray, Vector3 } from 'three';

/** Room for float32 rounding, as a share of the scene's largest coordinate: eight units in the last place. */
const ROUNDING = 2 ** -20;

/** The share of segments that a side may get wrong. The peer's triangle test is not watertight; ours must be. */
const ALLOWED_ERRORS = { ours: 0, peer: 1e-4 };

const NO_NUDGE = new Vector3();
const NUDGES = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => new Vector3(x, y, z))));

const largestCoordinate = ({ geometry: { boundingBox } }) =>
    Math.max(...[...boundingBox.min, ...boundingBox.max].map(Math.abs));

/**
 * Holds both sides to the same answers, traced in float64 on the CPU. Comparing the two directly could not tell a
 * fault from a segment that grazes an edge, nor say which side had it.
 */
export class Referee {
    #bvhs;

    #segments;

    #tolerance;

    #expected;

    constructor(bvhs, segments) {
        this.#bvhs = bvhs;
        this.#segments = segments;
        this.#tolerance = ROUNDING * Math.max(...bvhs.map(largestCoordinate));
        this.#expected = Array.from({ length: segments.length / 6 }, (_, i) => this.#trace(i, NO_NUDGE).fraction);
    }

    /** The share of segments that hit something. */
    get hitShare() {
        return this.#expected.filter((fraction) => fraction < 1).length / this.#expected.length;
    }

    /** Throws unless the fractions from `side`, 'ours' or 'peer', are right. */
    check(side, fractions) {
        const count = this.#expected.length;
        const wrong = [...this.#expected.keys()].filter((i) => !this.#accepts(i, fractions[i]));
        if (wrong.length > ALLOWED_ERRORS[side] * count) {
            const [i] = wrong;
            const expected = this.#expected[i] < 1 ? this.#expected[i] : -1;
            throw new Error(
                `${side}: ${wrong.length} of ${count} answers are wrong. ` +
                    `Segment ${i}, [${this.#ends(i).flatMap((end) => [...end])}], gave ${fractions[i]}, not ${expected}.`
            );
        }
    }

    #ends(i) {
        return [0, 3].map((offset) => new Vector3().fromArray(this.#segments, 6 * i + offset));
    }

    /** How far a segment gets when moved by `nudge` tolerances, 1 for a miss, and how steeply it meets the surface. */
    #trace(i, nudge) {
        const [start, end] = this.#ends(i);
        const length = start.distanceTo(end);
        const direction = end.sub(start).normalize();
        const ray = new Ray(start.addScaledVector(nudge, this.#tolerance), direction);
        const hits = this.#bvhs.flatMap((bvh) => bvh.raycastFirst(ray, DoubleSide, 0, length) ?? []);
        const [hit] = hits.sort((a, b) => a.distance - b.distance);
        return hit
            ? { fraction: hit.distance / length, steepness: Math.abs(hit.face.normal.dot(direction)) }
            : { fraction: 1, steepness: 1 };
    }

    #isOnSurface(point) {
        return this.#bvhs.some((bvh) => bvh.closestPointToPoint(point).distance <= this.#tolerance);
    }

    /** An answer stands if it is the exact one, or lies among those of the segment moved by a rounding error. */
    #accepts(i, fraction) {
        const reached = fraction === -1 ? 1 : fraction;
        const [start, end] = this.#ends(i);
        const slack = this.#tolerance / start.distanceTo(end);
        const spans = (answers) => reached >= Math.min(...answers) - slack && reached <= Math.max(...answers) + slack;
        const exact = this.#expected[i];
        const backwards = start.clone().sub(end).normalize();
        return (
            spans([exact]) ||
            // A grazing segment stays within rounding of the surface for a long way.
            Math.abs(reached - exact) * this.#trace(i, NO_NUDGE).steepness <= slack ||
            spans([exact, ...[...NUDGES, backwards].map((nudge) => this.#trace(i, nudge).fraction)]) ||
            // One that brushes a ridge may stop there.
            (reached < exact && this.#isOnSurface(start.lerp(end, reached)))
        );
    }
}
