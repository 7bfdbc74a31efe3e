import { StandardMaterial } from 'playcanvas';
import type { AppBase, Material } from 'playcanvas';

import { appShared } from '../../gpu/app-shared.js';
import { FrameSchedule, STAGE_DRAWABLES } from '../../gpu/frame-schedule.js';
import type { Reporter } from '../../gpu/reporter.js';
import { MaterialPatch } from '../../shading/material-patch.js';
import { volumeFog } from '../../shading/volume-atlas.js';

import { fogExtension, lightExtension, particleFogExtension } from './extensions.js';
import { createFogBackdrop } from './fog-backdrop.js';
import type { Overlay } from './overlay.js';
import type { VolumeOutput } from './volume-output.js';

/** A material that has left the scene keeps its shaders for this long, in case it is only blinking. */
const FRAMES_KEPT = 600;

/** Gives the volumes' light and fog to every material that an app draws, for as long as there is a volume. */
export class Receivers {
    static of(app: AppBase): Receivers {
        return appShared(app, 'lightReceivers', () => new Receivers(app));
    }

    readonly outputs = new Set<VolumeOutput>();

    private patches: Record<'light' | 'fog' | 'particleFog', MaterialPatch> | null = null;
    private backdrop: Overlay | null = null;
    private unschedule: (() => void) | null = null;
    private readonly lastSeen = new Map<Material, number>();
    private readonly fog;
    private scan = 0;

    private constructor(private readonly app: AppBase) {
        this.fog = volumeFog(app);
    }

    add(output: VolumeOutput, reporter: Reporter): void {
        const device = this.app.graphicsDevice;
        this.outputs.add(output);
        try {
            this.patches ??= {
                light: new MaterialPatch(device, lightExtension()),
                fog: new MaterialPatch(device, fogExtension()),
                particleFog: new MaterialPatch(device, particleFogExtension())
            };
            this.unschedule ??= FrameSchedule.of(this.app).add(STAGE_DRAWABLES, () => this.update());
        } catch (error) {
            reporter.fail(`it cannot light materials, because ${(error as Error).message}`);
        }
    }

    delete(output: VolumeOutput): void {
        this.outputs.delete(output);
        if (this.outputs.size === 0) {
            this.unschedule?.();
            this.unschedule = null;
            this.lastSeen.forEach(this.dropUnseen);
            this.showBackdrop(false);
        }
    }

    private update(): void {
        const foggy = this.fog.present;
        this.scan++;

        // Layers are asked, not components, because a batch is drawn with a mesh instance of its own.
        for (const layer of this.app.scene.layers.layerList) {
            for (const { material } of layer.meshInstances) {
                if (material && this.lastSeen.get(material) !== this.scan) {
                    this.lastSeen.set(material, this.scan);
                    this.patch(material, true, foggy);
                }
            }
        }
        this.lastSeen.forEach(this.dropUnseen);
        this.showBackdrop(foggy);
    }

    /** Gives a material what it takes of the light and the fog that are on offer, and withdraws the rest. */
    private patch(material: Material, light: boolean, fog: boolean): void {
        const standard = material instanceof StandardMaterial;
        const { emitter } = material as { emitter?: { useFog: boolean; screenSpace: boolean } };
        this.patches?.light[light && standard && material.useLighting ? 'add' : 'delete'](material);
        this.patches?.fog[fog && standard && material.useFog ? 'add' : 'delete'](material);
        this.patches?.particleFog[fog && emitter?.useFog && !emitter.screenSpace ? 'add' : 'delete'](material);
    }

    private readonly dropUnseen = (scan: number, material: Material): void => {
        if (this.outputs.size === 0 || this.scan - scan > FRAMES_KEPT) {
            this.patch(material, false, false);
            this.lastSeen.delete(material);
        }
    };

    private showBackdrop(shown: boolean): void {
        if (shown) {
            this.backdrop ??= createFogBackdrop(this.app);
        } else {
            this.backdrop?.destroy();
            this.backdrop = null;
        }
    }
}
