/** An axis-aligned box in float64 that can be empty, which the engine's BoundingBox cannot. */
export class Bounds {
    readonly min = [Infinity, Infinity, Infinity];
    readonly max = [-Infinity, -Infinity, -Infinity];

    get empty(): boolean {
        return this.min[0] > this.max[0];
    }

    get longestExtent(): number {
        return Math.max(this.extent(0), this.extent(1), this.extent(2));
    }

    extent(axis: number): number {
        return this.max[axis] - this.min[axis];
    }

    centre(axis: number): number {
        return (this.min[axis] + this.max[axis]) / 2;
    }

    clear(): this {
        this.min.fill(Infinity);
        this.max.fill(-Infinity);
        return this;
    }

    addPoint(x: number, y: number, z: number): void {
        const { min, max } = this;
        min[0] = Math.min(min[0], x);
        min[1] = Math.min(min[1], y);
        min[2] = Math.min(min[2], z);
        max[0] = Math.max(max[0], x);
        max[1] = Math.max(max[1], y);
        max[2] = Math.max(max[2], z);
    }

    add(other: Bounds): this {
        for (let axis = 0; axis < 3; axis++) {
            this.min[axis] = Math.min(this.min[axis], other.min[axis]);
            this.max[axis] = Math.max(this.max[axis], other.max[axis]);
        }
        return this;
    }

    contains(other: Bounds): boolean {
        return this.min.every((low, axis) => low <= other.min[axis] && other.max[axis] <= this.max[axis]);
    }

    /** Writes its centre and reach as the first two columns of a `mat3x3f`. Nothing overlaps an empty one. */
    toUniform(target: Float32Array): Float32Array {
        for (let axis = 0; axis < 3; axis++) {
            target[axis] = this.empty ? 0 : this.centre(axis);
            target[3 + axis] = this.empty ? -1e30 : this.extent(axis) / 2;
        }
        return target;
    }
}
