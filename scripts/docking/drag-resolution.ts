const LEAST_RESOLUTION = 64;

/** How long a result may take during a drag. A read-back alone can take two frames. */
const BUDGET_MILLISECONDS = 60;

/** How long the scene must be still for a drag to have ended. */
const REST_MILLISECONDS = 150;

/** Chooses the size of the map during a drag, from how long the last ones took. */
export class DragResolution {
    /** A power of two. */
    private affordable = 256;
    private version = 0;
    private changedAt = -Infinity;
    private moving = false;

    /** Call each frame with the scene's version. The first sight of a scene is no drag. */
    isMoving(version: number): boolean {
        const recent = performance.now() - this.changedAt < REST_MILLISECONDS;
        if (version !== this.version) {
            this.moving = this.version > 0;
            this.version = version;
            this.changedAt = performance.now();
            return this.moving;
        }
        return this.moving && recent;
    }

    choose(resolution: number): number {
        return Math.min(resolution, this.affordable);
    }

    note(resolution: number, milliseconds: number): void {
        const fitting = resolution * Math.sqrt(BUDGET_MILLISECONDS / milliseconds);
        if (milliseconds > BUDGET_MILLISECONDS || fitting > this.affordable) {
            this.affordable = Math.max(2 ** Math.floor(Math.log2(fitting)), LEAST_RESOLUTION);
        }
    }
}
