import type { Asset, Entity, RenderComponent, Script } from 'playcanvas';

import type { Reporter } from '../gpu/reporter.js';

import { loadMeshFile } from './load-mesh-file.js';
import type { SpaceOptions, UnitOptions } from './options.js';

const WATCHED = ['file', 'material', 'units', 'millimetresPerUnit', 'space', 'fileSpace'] as const;

const MODEL_TAG = 'mesh-file-model';

interface Settings extends SpaceOptions, UnitOptions {
    file: Asset | null;
    material: Asset | null;
}

/** Keeps a child entity in step with a MeshFile's attributes. */
export class MeshFileRuntime {
    private settings: Partial<Settings> | null = null;

    /** The latest reading; null once destroyed. A failure is a value, since nobody need be waiting for it. */
    private reading: Promise<Entity | Error> | null = null;

    private model: Entity | null = null;

    constructor(
        private readonly script: Script & Settings,
        private readonly reporter: Reporter
    ) {
        this.update();
    }

    update(): void {
        for (const name of WATCHED) {
            if (!this.settings || !Object.is(this.settings[name], this.script[name])) {
                this.settings = Object.fromEntries(WATCHED.map((key) => [key, this.script[key]]));
                this.reading = this.read(this.settings);
                return;
            }
        }
    }

    async whenReady(): Promise<Entity> {
        this.update();
        for (let reading = this.reading; reading; reading = this.reading) {
            const outcome = await reading;
            if (reading === this.reading) {
                return outcome instanceof Error ? Promise.reject(outcome) : outcome;
            }
        }
        throw this.reporter.error('it was disabled or destroyed while reading its file.');
    }

    destroy(): void {
        this.settings = this.reading = null;
        this.model?.destroy();
    }

    private async read(settings: Partial<Settings>): Promise<Entity | Error> {
        const { file, material, ...options } = settings;
        this.model?.destroy();
        this.model = null;
        if (!file) {
            // Not logged: a framework may assign the properties later.
            return this.reporter.error('it has no file. Set File to a binary asset.');
        }

        const outcome = await loadMeshFile(this.script.app, file, options).catch((error: Error) => error);
        const isWanted = settings === this.settings;
        if (outcome instanceof Error) {
            return isWanted ? this.reporter.fail(outcome.message) : outcome;
        }
        if (isWanted) {
            this.show(outcome, material);
        } else {
            outcome.destroy();
        }
        return outcome;
    }

    private show(model: Entity, material?: Asset | null): void {
        if (material) {
            (model.render as RenderComponent).materialAssets = [material.id];
        }
        // A clone of the entity comes with a copy of the original's model.
        for (const child of this.script.entity.children.filter(({ tags }) => tags.has(MODEL_TAG))) {
            child.destroy();
        }
        model.tags.add(MODEL_TAG);
        this.model = model;
        this.script.entity.addChild(model);
        this.script.fire('load', model);
    }
}
