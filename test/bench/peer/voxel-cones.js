import { vxgi } from 'three/addons/lighting/vxgi/VXGINode.js';
import { builtinIndirectDiffuseContext, mrt, normalView, pass, screenUV } from 'three/tsl';
import * as THREE from 'three/webgpu';

import { assertBackend } from '../page/gpu.js';

import { buildLightScene } from './light-scene.js';

/** three's VXGINode at its defaults, without the temporal filter that would normally follow it. */
export async function createVoxelCones(description, { pixels: [width, height], voxels }, view) {
    const renderer = await new THREE.WebGPURenderer({ powerPreference: 'high-performance' }).init();
    assertBackend('three.js', renderer.backend.isWebGPUBackend ? 'webgpu' : 'webgl2', 'webgpu');
    renderer.setSize(width, height);
    renderer.shadowMap.enabled = true;
    const { scene, lamp } = buildLightScene(THREE, description);
    const camera = new THREE.PerspectiveCamera(view.fov, width / height, 1, 500);
    camera.position.set(...view.position);

    const geometry = pass(scene, camera).setMRT(mrt({ output: normalView }));
    const cones = vxgi(geometry.getTextureNode('depth'), geometry.getTextureNode(), scene, camera, voxels);
    const lit = pass(scene, camera);
    lit.contextNode = builtinIndirectDiffuseContext(cones.getGINode().sample(screenUV));
    const pipeline = new THREE.RenderPipeline(renderer, lit);

    return async (lampPosition) => {
        // Its passes run once in each animation frame.
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        lamp.position.set(...lampPosition);
        cones.lightingNeedsUpdate = true;
        pipeline.render();
        await renderer.backend.device.queue.onSubmittedWorkDone();
        return performance.now() - start;
    };
}
