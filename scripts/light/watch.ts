/**
 * Says whether a list of values differs from last time. Scripts get no event when an attribute changes.
 *
 * @example
 * if (watch.note(light.range).noteVector(entity.getPosition()).changed()) relight();
 */
export class Watch {
    private readonly values: unknown[] = [];
    private count = 0;
    private differs = false;

    note(value: unknown): this {
        if (this.count === this.values.length || !Object.is(this.values[this.count], value)) {
            this.values[this.count] = value;
            this.differs = true;
        }
        this.count++;
        return this;
    }

    noteVector({ x, y, z, w }: { x: number; y: number; z: number; w?: number }): this {
        return this.note(x).note(y).note(z).note(w);
    }

    noteEach(values: ArrayLike<unknown>): this {
        for (let i = 0; i < values.length; i++) {
            this.note(values[i]);
        }
        return this;
    }

    /** Ends the list. */
    changed(): boolean {
        const changed = this.differs || this.count !== this.values.length;
        this.values.length = this.count;
        this.count = 0;
        this.differs = false;
        return changed;
    }
}
