import { Bounds } from '../geometry/bounds.js';

const predicted = /* @__PURE__ */ new Bounds();

function overlap(a: Bounds, b: Bounds): boolean {
    for (let axis = 0; axis < 3; axis++) {
        if (!(a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis])) {
            return false;
        }
    }
    return true;
}

/**
 * How far particles can have got since some moment. Drag and still surfaces only ever slow a particle or turn it, so
 * its speed grows no faster than the strongest force can make it.
 */
export class BoundsForecast {
    /** Seconds since that moment. */
    age = 0;

    /** Where they were then or have been born since, and the fastest that they then were. */
    private readonly start = new Bounds();
    private startSpeed = 0;

    /** The speed and the distance that forces can have added. */
    private gain = 0;
    private drift = 0;

    /** Where colliders have moved, which can throw a particle any distance. */
    private readonly disturbed = new Bounds();
    private strangers = false;

    get topSpeed(): number {
        return this.startSpeed + this.gain;
    }

    /** False if something that it cannot foresee may have happened. */
    get sure(): boolean {
        return !this.strangers && !overlap(this.predict(predicted, 0), this.disturbed);
    }

    clear(): void {
        this.age = this.startSpeed = this.gain = this.drift = 0;
        this.strangers = false;
        this.start.clear();
        this.disturbed.clear();
    }

    include(place: Bounds, speed: number): void {
        this.start.add(place);
        this.startSpeed = Math.max(this.startSpeed, speed);
    }

    /** @param strangers - Whether any were born that it was not told of. */
    advance(seconds: number, acceleration: number, disturbed: Bounds, strangers: boolean): void {
        this.age += seconds;
        this.drift += (this.gain + 0.5 * acceleration * seconds) * seconds;
        this.gain += acceleration * seconds;
        this.disturbed.add(disturbed);
        this.strangers ||= strangers;
    }

    predict(out: Bounds, margin: number): Bounds {
        const distance = this.startSpeed * this.age + this.drift + margin;
        for (let axis = 0; axis < 3; axis++) {
            out.min[axis] = this.start.min[axis] - distance;
            out.max[axis] = this.start.max[axis] + distance;
        }
        return out;
    }
}
