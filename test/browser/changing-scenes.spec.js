import { expect, test } from '../support/fixtures.js';

test('particles meet meshes that appear, load late, are swapped, re-parented, disabled or destroyed', async ({
    run
}) => {
    const heights = await run(async (stage) => {
        const { pc, app, shapes } = stage;
        stage.solid(shapes.floor(5));
        stage.collider();
        const emitter = stage.emitter({ speed: 0, bounce: 0 }, { position: [0.1, 3, 0.2] });
        const heights = {};
        const land = async (name, fresh) => {
            await emitter.readCounts();
            stage.step(30, 1 / 30);
            const [{ position }] = await (fresh ? stage.fire(emitter, 1, 1, 30) : stage.particles(emitter));
            heights[name] = Math.round(1000 * position[1]) / 1000;
        };
        const shelf = stage.solid(shapes.floor(1, 2));
        await land('appeared', true);
        shelf.render.meshInstances[0].mesh = stage.mesh(shapes.floor(1, 1.5));
        await land('swapped');
        shelf.reparent(stage.entity({ position: [0, -0.25, 0] }));
        await land('re-parented');
        shelf.render.enabled = false;
        await land('disabled');
        shelf.render.enabled = true;
        await land('enabled', true);
        shelf.reparent(app.root);
        await land('taken out');

        const asset = new pc.Asset('late', 'render');
        app.assets.add(asset);
        asset.loading = true;
        const resource = app.loader.getHandler('render').open();
        const late = stage.entity();
        late.addComponent('render', { type: 'asset', asset });
        await land('loading', true);
        Object.assign(asset, { loading: false, loaded: true, resource });
        asset.resource.meshes = [stage.mesh(shapes.floor(1, 1))];
        app.assets.fire(`load:${asset.id}`, asset);
        await land('loaded', true);
        late.destroy();
        await land('destroyed');
        return heights;
    });
    expect(heights).toEqual({
        appeared: 2,
        swapped: 1.5,
        're-parented': 1.25,
        disabled: 0,
        enabled: 1.25,
        'taken out': 0,
        loading: 0,
        loaded: 1,
        destroyed: 0
    });
});

for (const way of ['collider', 'rigidbody', 'emitter']) {
    test(`${way}.teleport() sweeps nothing, and drops the foam that was carried`, async ({ run }) => {
        const [bystander, passenger] = await run(async (stage, way) => {
            const { pc } = stage;
            await stage.rigs.startPhysics(stage);
            const cart = stage.entity();
            stage.solid('box', { parent: cart });
            cart.addComponent('collision');
            cart.addComponent('rigidbody', { type: 'kinematic' });
            const collider = stage.collider();
            const carried = stage.emitter({}, { parent: cart });
            const floating = await stage.cloud([[2, 0, 0]], { gravity: pc.Vec3.ZERO });
            const resting = await stage.cloud([[0, 0.51, 0]]);
            stage.step(20);
            if (way === 'rigidbody') {
                cart.rigidbody.teleport(4, 0, 0);
            } else {
                cart.setPosition(4, 0, 0);
                if (way === 'collider') {
                    collider.teleport(cart);
                } else {
                    stage.script(cart, stage.gridwork.GpuParticleEmitter, { particlesPerSecond: 0 }).teleport();
                }
            }
            carried.entity.destroy();
            stage.step(30);
            return [(await stage.particles(floating))[0], (await stage.particles(resting))[0]];
        }, way);
        expect(bystander).toEqual({ position: [2, 0, 0], velocity: [0, 0, 0] });
        expect(passenger.position[0]).toBe(0);
        expect(passenger.position[1]).toBeCloseTo(0.5 - 0.5 * 9.81 * 0.5 ** 2, 3);
    });
}

for (const mover of ['physics', 'animation']) {
    test(`particles hit what ${mover} has moved, in the same frame`, async ({ run }) => {
        const frames = await run(async (stage, mover) => {
            const { pc } = stage;
            const holder = stage.entity({ name: 'Holder' });
            const box = stage.solid('box', { name: 'Box', parent: holder });
            if (mover === 'physics') {
                await stage.rigs.startPhysics(stage);
                box.addComponent('collision');
                box.addComponent('rigidbody', { type: 'dynamic' });
                box.rigidbody.linearVelocity = new pc.Vec3(6, 0, 0);
            } else {
                const path = { entityPath: ['Holder', 'Box'], component: 'graph', propertyPath: ['localPosition'] };
                const [times, places] = [new pc.AnimData(1, [0, 1]), new pc.AnimData(3, [0, 0, 0, 6, 0, 0])];
                const curve = new pc.AnimCurve([path], 0, 0, pc.INTERPOLATION_LINEAR);
                holder
                    .addComponent('anim')
                    .assignAnimation('Slide', new pc.AnimTrack('Slide', 1, [times], [places], [curve]));
            }
            stage.camera();
            stage.collider();
            const emitter = await stage.cloud([[0.6, 0.1, 0.2]], { gravity: pc.Vec3.ZERO, onHit: 'stick' });
            stage.step(4);
            const frames = [];
            for (let i = 0; i < 10; i++) {
                stage.step();
                frames.push({
                    face: box.getPosition().x + 0.5,
                    particle: (await stage.particles(emitter))[0].position[0]
                });
            }
            return frames;
        }, mover);
        expect(frames.at(-1).face).toBeGreaterThan(1.7);
        frames.forEach(({ face, particle }) => expect(particle).toBeCloseTo(face, 3));
    });
}

test('includeCollisionShapes takes invisible walls, as the physics world has them', async ({ run, messages }) => {
    const { without, ours, physics, others, afterwards } = await run(async (stage) => {
        const { pc, app } = stage;
        await stage.rigs.startPhysics(stage);
        const wall = (x, shape, { body = true, ...options } = {}) => {
            const entity = stage.entity({
                name: shape.type,
                position: [x, 0, 0],
                angles: [10, 20, 30],
                scale: [1.2, 0.8, 1.1],
                ...options
            });
            entity.addComponent('collision', shape);
            return body ? entity.addComponent('rigidbody').entity : entity;
        };
        const render = app.loader.getHandler('render').open();
        render.meshes = [pc.Mesh.fromGeometry(stage.device, new pc.SphereGeometry())];
        const kinds = [
            {
                type: 'box',
                halfExtents: new pc.Vec3(0.3, 0.4, 0.5),
                linearOffset: new pc.Vec3(0, 0.1, 0),
                angularOffset: new pc.Quat().setFromEulerAngles(0, 0, 25)
            },
            { type: 'sphere', radius: 0.45 },
            { type: 'capsule', radius: 0.3, height: 1.4, axis: 1 },
            { type: 'capsule', radius: 0.3, height: 1.4, axis: 0 },
            { type: 'cylinder', radius: 0.4, height: 1, axis: 2 },
            { type: 'cone', radius: 0.6, height: 1, axis: 0 },
            { type: 'cone', radius: 0.6, height: 1, axis: 2 },
            { type: 'mesh', render }
        ];
        const walls = kinds.map((shape, i) => wall(3 * i, shape));
        const compound = wall(24, { type: 'compound' }, { scale: [1, 1, 1] });
        wall(0, { type: 'sphere', radius: 0.4 }, { parent: compound, body: false, scale: [1, 1, 1] });

        wall(-3, { type: 'box' }, { body: false });
        stage.solid('box', {
            name: 'Drawn',
            parent: wall(-6, { type: 'sphere', radius: 0.9 }),
            scale: [0.1, 0.1, 0.1]
        });
        wall(-9, { type: 'box' }).tags.add('no-collide');

        const collider = stage.collider();
        const xs = [...Array(9).keys()].map((i) => 3 * i);
        const without = await stage.namesBelow(collider, xs);
        collider.includeCollisionShapes = true;
        stage.step();
        const segments = xs.flatMap((x) => [
            [x + 0.05, 2, 0.02, x + 0.05, -2, 0.02],
            [x + 1.4, 0.05, 0.02, x, 0.05, 0.02],
            [x, 0.03, -2, x, 0.03, 0]
        ]);
        const { fractions } = await collider.traceSegments(new Float32Array(segments.flat()));
        const physics = segments.map(
            (it) =>
                app.systems.rigidbody.raycastFirst(new pc.Vec3(it.slice(0, 3)), new pc.Vec3(it.slice(3)))?.hitFraction
        );
        const others = await stage.namesBelow(collider, [-3, -6, -9, 3]);
        walls[1].destroy();
        return { without, ours: [...fractions], physics, others, afterwards: await stage.namesBelow(collider, [0, 3]) };
    });
    expect(messages.take().filter((message) => !message.includes('This Ammo.js build'))).toEqual([]);
    expect(without).toEqual(Array(9).fill(null));
    // Ammo's ray casts on round shapes, and the margin round its cones, are good to a few centimetres.
    ours.forEach((fraction, i) => expect(Math.abs(fraction - physics[i]), `segment ${i}`).toBeLessThan(0.04));
    expect(others).toEqual([null, 'Drawn', null, 'sphere']);
    expect(afterwards).toEqual(['box', null]);
});

test('a mesh that starts to move, turn or deform compiles nothing and pauses nothing', async ({ run }) => {
    const { compiled, fallen } = await run(async (stage) => {
        const { device, shapes } = stage;
        const rock = stage.solid(shapes.blob(100), { position: [5, 0, 0] });
        const { bones } = stage.rigs.skinned(stage, shapes.blob(20), (x, y) => (y + 1.2) / 2.4, {
            position: [-5, 0, 0]
        });
        await stage.settle(stage.collider());
        const emitter = stage.emitter({ speed: 0 });
        await stage.fire(emitter, 1, 0.1, 60);
        const shaders = device.shaders.length;
        stage.animate(0.4, 60, (time) => {
            rock.setEulerAngles(0, 90 * time, 0);
            bones[1].setLocalEulerAngles(0, 0, 40 * time);
        });
        return { compiled: device.shaders.length - shaders, fallen: -(await stage.particles(emitter))[0].position[1] };
    });
    expect(compiled).toBe(0);
    expect(fallen).toBeCloseTo(0.5 * 9.81 * 0.5 ** 2, 4);
});

test('a stream that has waited for a grid goes on from where its emitter is, and not along the way', async ({
    run
}) => {
    const { waited, particles } = await run(async (stage) => {
        const { pc, shapes } = stage;
        stage.solid('plane', { position: [0, -5, 0] });
        const collider = stage.collider();
        const emitter = stage.emitter({ speed: 0, gravity: pc.Vec3.ZERO, inheritVelocity: 1 });
        await stage.fire(emitter, 0, 0.1, 60);

        stage.solid(shapes.blob(200), { position: [0, -20, 0] });
        emitter.particlesPerSecond = 600;
        emitter.entity.setPosition(10, 0, 0);
        stage.step(1, 1);
        const waited = !collider.runtime.current.scene.ready;
        await collider.whenReady();
        stage.step(1);
        return { waited, particles: await stage.particles(emitter) };
    });
    expect(waited).toBe(true);

    // A tenth of a second is made up, and a frame follows.
    expect(particles).toEqual(Array(70).fill({ position: [10, 0, 0], velocity: [0, 0, 0] }));
});

test('a mesh that has long been still can be swapped while another is being read again', async ({ run }) => {
    const fraction = await run(async (stage) => {
        const { shapes } = stage;
        const low = stage.mesh(shapes.floor(1, 1));
        const shelf = stage.solid(shapes.floor(1, 2));
        stage.solid(low, { position: [5, 0, 0] });
        const large = stage.solid(shapes.blob(200), { position: [10, 0, 0] });
        const collider = stage.collider();
        await collider.whenReady();
        stage.step(4);
        shelf.render.meshInstances[0].mesh = low;
        collider.markDirty(large);
        return (await collider.traceSegments(Float32Array.of(0.1, 4, 0.2, 0.1, 0, 0.2))).fractions[0];
    });
    expect(fraction).toBeCloseTo(0.75, 5);
});
