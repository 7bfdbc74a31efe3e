import { StandardMaterial } from 'playcanvas';
import type { AppBase, Material } from 'playcanvas';

import fogShader from '#shaders/light/fog.wgsl';
import receiveShader from '#shaders/light/receive.wgsl';

import { appShared } from '../../gpu/app-shared.js';
import { FrameSchedule, STAGE_DRAWABLES } from '../../gpu/frame-schedule.js';
import type { Reporter } from '../../gpu/reporter.js';
import { MaterialPatch } from '../../shading/material-patch.js';
import type { MaterialExtension } from '../../shading/material-patch.js';

import { createFogBackdrop } from './fog-backdrop.js';
import type { Overlay } from './overlay.js';
import type { VolumeOutput } from './volume-output.js';

/** A material that has left the scene keeps its shaders for this long, in case it is only blinking. */
const FRAMES_KEPT = 600;

/** Statements that scale all of a pixel's direct and diffuse light, and its reflections. */
function dim(direct: string, reflections: string): string {
    return `dDiffuseLight *= ${direct};
dSpecularLight *= ${direct};
dReflection.a *= ${reflections};
#ifdef LIT_CLEARCOAT
ccSpecularLight *= ${direct};
ccReflection *= ${reflections};
#endif
#ifdef LIT_SHEEN
sSpecularLight *= ${direct};
sReflection *= ${reflections};
#endif`;
}

const lightExtension = (): MaterialExtension => ({
    define: 'GRIDWORK_LIGHT',
    shader: receiveShader,
    slots: {
        ambient: `#ifndef LIT_NEEDS_NORMAL
dVertexNormalW = receiveFlatNormal(vPositionW, uniform.view_position);
litArgs_worldNormal = dVertexNormalW;
#endif
dDiffuseLight = receiveAmbient(dDiffuseLight, vPositionW, litArgs_worldNormal, dVertexNormalW);
#ifdef LIT_DIFFUSE_TRANSMISSION
dDiffuseTransmissionLight = receiveBlend(volumeLightAt(vPositionW, -litArgs_worldNormal, -dVertexNormalW), dDiffuseTransmissionLight);
#endif`,
        // A material's own cube map shows its own surroundings, and needs no dimming.
        lit: `#ifndef LIT_SKYBOX_INTENSITY
receiveReflectionShare = 1.0;
#endif
${dim('receiveDirectShare', 'receiveReflectionShare')}`
    }
});

const fogExtension = (): MaterialExtension => ({
    define: 'GRIDWORK_FOG',
    shader: fogShader,
    slots: {
        surface: `#ifdef LIT_ADD_AMBIENT
receiveDirectShare = fogDirectShare(vPositionW);
#endif`,
        lit: `fogSeen = fogBetween(uniform.view_position, vPositionW);
${dim('fogSeen.a', 'fogSeen.a')}
litArgs_emission = litArgs_emission * fogSeen.a + fogSeen.rgb * dBlendModeFogFactor;`
    }
});

/** Gives the volumes' light and fog to every material that an app draws, for as long as there is a volume. */
export class Receivers {
    static of(app: AppBase): Receivers {
        return appShared(app, 'lightReceivers', () => new Receivers(app));
    }

    readonly outputs = new Set<VolumeOutput>();

    private patches: Record<'light' | 'fog', MaterialPatch> | null = null;
    private backdrop: Overlay | null = null;
    private unschedule: (() => void) | null = null;
    private readonly lastSeen = new Map<Material, number>();
    private scan = 0;

    private constructor(private readonly app: AppBase) {}

    add(output: VolumeOutput, reporter: Reporter): void {
        const device = this.app.graphicsDevice;
        this.outputs.add(output);
        try {
            this.patches ??= {
                light: new MaterialPatch(device, lightExtension()),
                fog: new MaterialPatch(device, fogExtension())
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
        let foggy = false;
        for (const { fogBounds } of this.outputs) {
            foggy ||= !fogBounds.empty;
        }
        this.scan++;

        // Layers are asked, not components, because a batch is drawn with a mesh instance of its own.
        for (const layer of this.app.scene.layers.layerList) {
            for (const { material } of layer.meshInstances) {
                if (material instanceof StandardMaterial && this.lastSeen.get(material) !== this.scan) {
                    this.lastSeen.set(material, this.scan);
                    this.patch(material, material.useLighting, foggy && material.useFog);
                }
            }
        }
        this.lastSeen.forEach(this.dropUnseen);
        this.showBackdrop(foggy);
    }

    private patch(material: Material, light: boolean, fog: boolean): void {
        this.patches?.light[light ? 'add' : 'delete'](material);
        this.patches?.fog[fog ? 'add' : 'delete'](material);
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
