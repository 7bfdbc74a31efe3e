import { Color, Entity, Plane, Ray, Vec3, math } from 'playcanvas';

import { GpuParticleEmitter, GridCollider } from 'playcanvas-gridwork';
import { Readout, ScriptInspector, attributeSchema, createButtonRow, createFold } from 'playcanvas-gridwork/ui';

import { addScript, createApp } from '../common/create-app.js';
import { Lighting } from '../common/lighting.js';
import { Notice } from '../common/notice.js';
import { countOption } from '../common/options.js';
import { OrbitCamera } from '../common/orbit-camera.js';
import { addSidebar } from '../common/sidebar.js';
import { SprayControls } from '../common/spray-controls.js';

import { DOOR, createBooth, createGun, doorDepth } from './booth.js';
import { Job } from './job.js';

const DEFAULT_PARTICLES = 20_000;

/** In seconds. A droplet that hits nothing dries. */
const DROPLET_LIFE = 0.8;

/** The opacity that one second of spray adds, summed over the middles of its spots. */
const FLOW = 540;

/** In metres, from the door. */
const GUN_DISTANCE = 0.3;

/** The strokes of the demonstration, as x and y, and its speed in metres a second. */
const STROKES = [
    [-0.66, 0.68],
    [0.66, 0.68],
    [0.66, 0.83],
    [-0.66, 0.83],
    [-0.66, 0.99],
    [0.66, 0.99],
    [0.66, 1.16],
    [-0.66, 1.16],
    [-0.58, 1.26],
    [-0.16, 1.7],
    [0.6, 1.72],
    [0.56, 1.66],
    [0.56, 1.25]
];
const STROKE_SPEED = 0.9;

const notice = new Notice();
const doorPlane = new Plane(Vec3.BACK, -doorDepth(1));
const ray = new Ray();

/** Moves a point along the strokes, and says whether they have not yet ended. */
function followStrokes(seconds: number, point: Vec3): boolean {
    let distance = STROKE_SPEED * seconds;
    for (let i = 1; i < STROKES.length; i++) {
        const [[x, y], [toX, toY]] = [STROKES[i - 1], STROKES[i]];
        const length = Math.hypot(toX - x, toY - y);
        if (distance < length) {
            point.set(math.lerp(x, toX, distance / length), math.lerp(y, toY, distance / length), 0);
            return true;
        }
        distance -= length;
    }
    return false;
}

function addSpray(gun: Entity, coverage: Entity[]): GpuParticleEmitter {
    const tip = new Entity('Tip');
    // The fan stands upright, for strokes from side to side.
    tip.setLocalEulerAngles(0, 0, 90);
    gun.addChild(tip);
    const numParticles = countOption('particles') ?? DEFAULT_PARTICLES;
    const particlesPerSecond = numParticles / DROPLET_LIFE;
    return addScript(tip, GpuParticleEmitter, {
        preset: 'paint',
        numParticles,
        particlesPerSecond,
        lifetime: DROPLET_LIFE,
        autoPlay: false,
        onHit: 'kill',
        color: new Color(0.72, 0.06, 0.07),
        particleSize: 0.008,
        opacity: 0.3,
        coverage,
        coverageSize: 0.04,
        coverageOpacity: Math.min(FLOW / particlesPerSecond, 1),
        coverageGloss: 0.85
    });
}

async function start(): Promise<void> {
    const app = await createApp();
    const device = app.graphicsDevice;
    const { booth, door, glass, filters } = createBooth(device);
    addScript(booth, GridCollider);
    app.root.addChild(booth);

    const camera = new OrbitCamera(app);
    camera.setView({ focus: new Vec3(0.15, 1.1, 0), distance: 2.2, yaw: 24, pitch: 8 });
    new Lighting(app, camera.component).setScale(0.5);

    const gun = createGun(device);
    app.root.addChild(gun);
    const spray = addSpray(gun, [door, glass, filters]);
    const job = new Job(spray, door, glass);
    const target = new Vec3(DOOR.left, DOOR.bottom, 0);

    // Until the user takes the gun, it shows how the job is done.
    let demonstrated: number | null = 0;
    let announced = false;
    const restart = (demonstrate: boolean): void => {
        demonstrated = demonstrate ? 0 : null;
        announced = false;
        job.restart();
        notice.hideStatus();
    };
    const controls = new SprayControls(device.canvas, camera, (x, y) => {
        if (demonstrated !== null) {
            restart(false);
        }
        ray.origin.copy(camera.entity.getPosition());
        camera.component.screenToWorld(x, y, 1, ray.direction).sub(ray.origin).normalize();
        doorPlane.intersectsRay(ray, target);
    });

    const readout = new Readout();
    let wasSqueezed = false;
    app.on('update', (dt: number) => {
        const squeezed = demonstrated === null ? controls.squeezed : followStrokes((demonstrated += dt), target);
        const y = math.clamp(target.y, 0.3, 2.2);
        gun.setPosition(
            math.clamp(target.x, -1.2, 1.2),
            y,
            doorDepth(math.clamp(y, DOOR.bottom, DOOR.top)) + GUN_DISTANCE
        );
        if (!wasSqueezed) {
            // Otherwise a new stroke would be joined to the end of the last.
            spray.teleport();
        }
        wasSqueezed = squeezed;
        job.update(dt, squeezed);
        readout.show(job.rows);
        if (!announced && !spray.isPlaying && (job.over || demonstrated !== null)) {
            announced = true;
            const { 'Door covered': covered, 'Glass covered': overspray } = job.rows;
            const invitation = demonstrated === null ? '' : ' Now you try.';
            notice.showStatus(
                `Score: ${job.score}`,
                `${covered} of the door is covered, and ${overspray} of the glass.${invitation}`
            );
        }
    });

    const { color, spreadAngle } = attributeSchema.gpuParticleEmitter;
    const sidebar = addSidebar('Paint booth', device);
    sidebar.append(createButtonRow({ Restart: () => restart(false), Demonstrate: () => restart(true) }));
    sidebar.append(
        new ScriptInspector(spray, { color, spreadAngle: { ...spreadAngle, title: 'Fan Angle', min: 5, max: 70 } })
    );
    sidebar.append(readout);
    sidebar.append(createFold('Spray', () => [new ScriptInspector(spray, attributeSchema.gpuParticleEmitter)]));
}

notice.reportFailure(start());
