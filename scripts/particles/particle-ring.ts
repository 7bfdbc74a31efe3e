/**
 * Which slots may hold living particles. They are filled in turn, so particles stay in order of birth, neighbours in
 * memory behave alike, and the CPU knows the range to simulate and draw without reading anything back.
 */
export class ParticleRing {
    /** The serial number of the oldest particle that may be alive, and of the next to be born. */
    oldest = 0;
    next = 0;

    /** For each batch of births: when it ended, and the serial number after it. */
    private readonly batchTimes: number[] = [];
    private readonly batchEnds: number[] = [];

    constructor(readonly capacity: number) {}

    get firstSlot(): number {
        return this.oldest % this.capacity;
    }

    get count(): number {
        return this.next - this.oldest;
    }

    /** Once the ring is full, the newborn take the slots of the oldest. */
    add(count: number, time: number): void {
        this.next += count;
        this.oldest = Math.max(this.oldest, this.next - this.capacity);
        this.batchTimes.push(time);
        this.batchEnds.push(this.next);
    }

    retireBornBy(time: number): void {
        const { batchTimes, batchEnds } = this;
        while (batchEnds.length > 0 && (batchTimes[0] <= time || batchEnds[0] <= this.oldest)) {
            this.oldest = Math.max(this.oldest, batchEnds[0]);
            batchTimes.shift();
            batchEnds.shift();
        }
    }

    clear(): void {
        this.oldest = this.next = this.batchTimes.length = this.batchEnds.length = 0;
    }
}
