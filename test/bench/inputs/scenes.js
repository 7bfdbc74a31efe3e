import { PlaneGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

import { hills, knot, pipework, rock } from './shapes.js';

const SEED = 1;

const alone = (model) => ({ model, geometries: [model] });

/** The ground cuts the foot of the model, so that segments round the model meet both. */
function onPlane(model) {
    model.computeBoundingBox();
    model.translate(0, -0.95 * model.boundingBox.min.y, 0);
    return { model, geometries: [model, new PlaneGeometry(1000, 1000).rotateX(-Math.PI / 2)] };
}

const merged = ({ model, geometries }) => ({ model, geometries: [mergeGeometries(geometries)] });

/** From a triangle count, the `geometries` to trace, in world space, and the `model` that segments gather round. */
export const SCENES = {
    knot: (triangles) => alone(knot(triangles, SEED)),
    rock: (triangles) => alone(rock(triangles, SEED)),
    hills: (triangles) => alone(hills(triangles, SEED)),
    pipework: (triangles) => alone(pipework(triangles, SEED)),
    knotAndPlane: (triangles) => onPlane(knot(triangles, SEED)),
    knotMergedWithPlane: (triangles) => merged(onPlane(knot(triangles, SEED)))
};
