import { Application, createGraphicsDevice, Entity, Vec3 } from 'playcanvas';
import type { ScriptComponent } from 'playcanvas';

import { DockingAnalyzer, GpuParticleEmitter, GridCollider, LbmLightVolume } from 'playcanvas-gridwork';
import { parseMeshFile } from 'playcanvas-gridwork/files';
import { GridworkPanel } from 'playcanvas-gridwork/ui';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const graphicsDevice = await createGraphicsDevice(canvas, { deviceTypes: [location.hash.slice(1)] });
const app = new Application(canvas, { graphicsDevice });

function add(parent: Entity, name: string, position = Vec3.ZERO, scale = Vec3.ONE): Entity {
    const entity = new Entity(name);
    entity.setLocalPosition(position);
    entity.setLocalScale(scale);
    parent.addChild(entity);
    return entity;
}

const scriptsOf = (entity: Entity): ScriptComponent => entity.addComponent('script') as ScriptComponent;

add(app.root, 'Camera', new Vec3(0, 1, 5)).addComponent('camera');
add(app.root, 'Lamp', new Vec3(0, 2, 0)).addComponent('light', { type: 'omni' });

const room = add(app.root, 'Room');
const floor = add(room, 'Floor', new Vec3(0, -0.5, 0), new Vec3(6, 1, 6));
floor.addComponent('render', { type: 'box' });
const collider = scriptsOf(room).create(GridCollider) as GridCollider;

const nozzle = add(app.root, 'Nozzle', new Vec3(2, 1, 0));
nozzle.setEulerAngles(-90, 0, 0);
const spray: Partial<GpuParticleEmitter> = { numParticles: 100, particlesPerSecond: 0, lifetime: 60, onHit: 'stick' };
scriptsOf(nozzle).create(GpuParticleEmitter, { properties: spray });

const part = add(app.root, 'Part');
add(part, 'Plate', new Vec3(0, 0.05, 0), new Vec3(0.5, 0.1, 0.5)).addComponent('render', { type: 'box' });
const peg = add(part, 'Peg', new Vec3(0, -0.1, 0), new Vec3(0.1, 0.3, 0.1));
peg.addComponent('render', { type: 'cylinder' });
scriptsOf(part).create(DockingAnalyzer, { properties: { target: floor, pegs: [peg], millimetresPerUnit: 50 } });

const properties: Partial<LbmLightVolume> = { size: new Vec3(4, 4, 4), resolution: 8 };
scriptsOf(add(app.root, 'Volume', new Vec3(0, 1, 0))).create(LbmLightVolume, { properties });
scriptsOf(app.root).create(GridworkPanel);

/** Never called: it shows that the types are real ones, and not `any`. */
export function misuse(emitter: GpuParticleEmitter, analyzer: DockingAnalyzer): unknown[] {
    // @ts-expect-error -- not a response
    emitter.onHit = 'explode';
    // @ts-expect-error -- a number
    const gap: Promise<string> = analyzer.analyze().then(({ seat }) => seat.minGap);
    // @ts-expect-error -- not bytes
    return [gap, collider.stats.triangles, parseMeshFile('solid', 'a.stl')];
}

app.start();
Object.assign(window, { app });
