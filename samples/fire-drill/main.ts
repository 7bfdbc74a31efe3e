import { Entity, Vec3 } from 'playcanvas';

import { GpuParticleEmitter, GridCollider } from 'playcanvas-gridwork';
import { Readout, ScriptInspector, attributeSchema, createButtonRow, createFold } from 'playcanvas-gridwork/ui';

import { addScript, createApp } from '../common/create-app.js';
import { Lighting } from '../common/lighting.js';
import { Notice } from '../common/notice.js';
import { countOption } from '../common/options.js';
import { OrbitCamera } from '../common/orbit-camera.js';
import { addSidebar } from '../common/sidebar.js';
import { SprayControls } from '../common/spray-controls.js';
import { Aim } from '../foam/aim.js';
import { launchDirection } from '../foam/ballistics.js';
import { createNozzle } from '../foam/nozzle.js';
import { TABLE_HEIGHT } from '../foam/room/furniture.js';
import { ROOM_FRAMING, createRoom } from '../foam/room/room.js';

import { Drill } from './drill.js';
import { Fire } from './fire.js';

const FIRES = {
    Table: new Vec3(1.6, TABLE_HEIGHT, 4.05),
    Sofa: new Vec3(1.9, 0.47, 0.72),
    Rug: new Vec3(3.15, 0.02, 2.35)
};

const DEFAULT_PARTICLES = 90_000;

/** In seconds: the longest that the preset's foam lies. */
const FOAM_LIFE = 15;

/** Where the nozzle is held, in the camera's space. */
const GRIP = new Vec3(0.16, -0.29, -0.9);

/** In seconds. The demonstration first lets the fires be seen. */
const DEMONSTRATION_DELAY = 3.5;

const notice = new Notice();
const offset = new Vec3();
const direction = new Vec3();

function createExtinguisher(camera: Entity, nozzle: Entity): GpuParticleEmitter {
    const entity = new Entity('Extinguisher');
    entity.setLocalPosition(GRIP);
    entity.addChild(nozzle);
    camera.addChild(entity);
    const numParticles = countOption('particles') ?? DEFAULT_PARTICLES;
    return addScript(entity, GpuParticleEmitter, {
        preset: 'foam',
        numParticles,
        particlesPerSecond: numParticles / FOAM_LIFE,
        spreadAngle: 6,
        speedVariation: 0.08,
        particleSize: 0.06,
        autoPlay: false
    });
}

function aimAt(foam: GpuParticleEmitter, target: Vec3): void {
    const position = foam.entity.getPosition();
    launchDirection(offset.sub2(target, position), foam, direction);
    foam.entity.lookAt(direction.add(position));
}

async function start(): Promise<void> {
    const app = await createApp();
    const { canvas } = app.graphicsDevice;
    const room = createRoom(app);
    // Whoever walks about in the foam sample has left the building.
    (room.findByName('Figure') as Entity).enabled = false;
    const collider = addScript(room, GridCollider);
    app.root.addChild(room);

    const camera = new OrbitCamera(app);
    camera.setView(ROOM_FRAMING.view);
    new Lighting(app, camera.component).setScale(1);

    const foam = createExtinguisher(camera.entity, createNozzle(app.graphicsDevice));
    const fires = Object.entries(FIRES).map(([name, position]) => new Fire(app, name, position));
    const drill = new Drill(foam, fires);
    const aim = new Aim(canvas, camera, collider);
    const target = ROOM_FRAMING.view.focus.clone();

    // Until the user takes the extinguisher, it shows how the job is done.
    let demonstrated: number | null = 0;
    const restart = (demonstrate: boolean): void => {
        demonstrated = demonstrate ? 0 : null;
        aim.restart(target);
        drill.restart();
        notice.hideStatus();
    };
    const controls = new SprayControls(canvas, camera, (x, y) => {
        if (demonstrated !== null) {
            restart(false);
        }
        aim.pointAt(x, y);
    });

    const readout = new Readout();
    let announced = drill.result;
    app.on('update', (dt: number) => {
        if (demonstrated !== null) {
            demonstrated += dt;
            const next = fires.find(({ heat }) => heat > 0);
            target.lerp(target, next?.base.getPosition() ?? target, 1 - Math.exp(-6 * dt));
        } else if (controls.squeezed) {
            aim.update(dt);
            target.copy(aim.target);
        }
        aimAt(foam, target);
        drill.update(dt, demonstrated === null ? controls.squeezed : demonstrated > DEMONSTRATION_DELAY);
        readout.show(drill.rows);
        if (drill.result && drill.result !== announced) {
            announced = drill.result;
            notice.showStatus(announced.title, announced.text + (demonstrated === null ? '' : ' Now you try.'));
        }
    });

    const sidebar = addSidebar('Fire drill', app.graphicsDevice);
    sidebar.append(createButtonRow({ Restart: () => restart(false), Demonstrate: () => restart(true) }));
    sidebar.append(readout);
    sidebar.append(createFold('Foam', () => [new ScriptInspector(foam, attributeSchema.gpuParticleEmitter)]));
}

notice.reportFailure(start());
