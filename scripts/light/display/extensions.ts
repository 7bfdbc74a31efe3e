import fogShader from '#shaders/light/fog.wgsl';
import receiveShader from '#shaders/light/receive.wgsl';

import type { MaterialExtension } from '../../shading/material-patch.js';

// What joins the volumes' shaders to the engine's materials.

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

export const lightExtension = (): MaterialExtension => ({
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

export const fogExtension = (): MaterialExtension => ({
    define: 'GRIDWORK_FOG',
    shader: fogShader,
    slots: {
        surface: `#ifdef LIT_ADD_AMBIENT
receiveDirectShare = fogDirectShare(vPositionW, dVertexNormalW);
#endif`,
        lit: `fogSeen = fogBetween(uniform.view_position, vPositionW);
${dim('fogSeen.a', 'fogSeen.a')}
litArgs_emission = litArgs_emission * fogSeen.a + fogSeen.rgb * dBlendModeFogFactor;`
    }
});

/** The engine's particles are small and overlap, so they march once for each vertex. */
export const particleFogExtension = (): MaterialExtension => ({
    define: 'GRIDWORK_PARTICLE_FOG',
    shader: fogShader,
    varying: 'fogInFront',
    slots: {
        particleVertex: 'output.fogInFront = fogBetween(uniform.matrix_viewInverse[3].xyz, localPos);',
        particleColor: `#if BLEND == MULTIPLICATIVE
rgb = 1.0 + (rgb - 1.0) * fogInFront.a;
#else
rgb = rgb * fogInFront.a + fogInFront.rgb * dBlendModeFogFactor;
#endif`
    }
});
