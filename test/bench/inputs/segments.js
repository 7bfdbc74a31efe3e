import { Triangle, Vector3 } from 'three';

import { randomDirection, seededRandom } from './random.js';

const SEED = 2;

/** Where a segment of a given length starts. */
const PLACES = {
    anywhere({ boundingBox }, random) {
        return boundingBox
            .getSize(new Vector3())
            .multiply(new Vector3(random(), random(), random()))
            .add(boundingBox.min);
    },

    /** Within half its length of a random triangle, on either side. */
    surface({ index, attributes }, random, length) {
        const first = 3 * Math.floor((random() * index.count) / 3);
        const corners = index.array.subarray(first, first + 3);
        const centre = new Triangle()
            .setFromAttributeAndIndices(attributes.position, ...corners)
            .getMidpoint(new Vector3());
        return centre.addScaledVector(randomDirection(random), (random() * length) / 2);
    }
};

/** Six floats a segment. Each is drawn independently, so neighbours in the array share nothing in the caches. */
export function randomSegments(model, { place, length, count }) {
    const random = seededRandom(SEED);
    model.computeBoundingBox();
    const metres = length * Math.max(...model.boundingBox.getSize(new Vector3()));
    const segments = new Float32Array(6 * count);
    for (let i = 0; i < count; i++) {
        const point = PLACES[place](model, random, metres);
        point.toArray(segments, 6 * i);
        point.addScaledVector(randomDirection(random), metres).toArray(segments, 6 * i + 3);
    }
    return segments;
}
