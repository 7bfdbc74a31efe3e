import * as THREE from 'three';
import { LightProbeGridWebGL } from 'three/addons/lighting/LightProbeGridWebGL.js';

import { buildLightScene } from './light-scene.js';

const MOST_BOUNCES = 10;

/** three's LightProbeGridWebGL, in a room that spans 5 to 95. */
export function createProbeGrid(description) {
    const renderer = new THREE.WebGLRenderer();
    renderer.shadowMap.enabled = true;
    const { scene, lamp } = buildLightScene(THREE, description);
    const pixel = new THREE.WebGLRenderTarget(1, 1, { type: THREE.FloatType });
    const white = new THREE.MeshLambertMaterial();
    const camera = new THREE.OrthographicCamera(-0.01, 0.01, 0.01, -0.01, 0.01, 1);
    let grid = null;

    function useGrid(count) {
        grid?.removeFromParent().dispose();
        grid = new LightProbeGridWebGL(90, 90, 90, count, count, count);
        grid.position.set(50, 50, 50);
        scene.add(grid);
    }

    /** The indirect irradiance, as a white surface shows it with the lamp off. */
    function sample({ point, normal }) {
        const { intensity } = lamp;
        const color = new Float32Array(4);
        camera.position.set(...point).addScaledVector(new THREE.Vector3(...normal), 0.1);
        camera.lookAt(...point);
        lamp.intensity = 0;
        scene.overrideMaterial = white;
        renderer.shadowMap.autoUpdate = false;
        renderer.setRenderTarget(pixel);
        renderer.render(scene, camera);
        renderer.readRenderTargetPixels(pixel, 0, 0, 1, 1, color);
        scene.overrideMaterial = null;
        lamp.intensity = intensity;
        return [...color.subarray(0, 3)];
    }

    return {
        /** Finds the grid and the bounces with the fewest renders that reach an error; or else the least error. */
        tune(counts, errorOf, wanted) {
            let best = { error: Infinity, cost: Infinity };
            for (const count of counts) {
                useGrid(count);
                for (let bounces = 0; bounces <= MOST_BOUNCES && count ** 3 * (bounces + 1) < best.cost; bounces++) {
                    grid.bake(renderer, scene, { far: 200, pass: bounces });
                    const error = errorOf(description.samples.map(sample));
                    if (error <= wanted || error < best.error) {
                        best = { count, bounces, error, cost: error <= wanted ? count ** 3 * (bounces + 1) : Infinity };
                    }
                }
            }
            useGrid(best.count);
            return best;
        },
        bake(bounces) {
            grid.bake(renderer, scene, { far: 200, bounces });
            sample(description.samples[0]);
        }
    };
}
