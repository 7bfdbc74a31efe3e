/** A stage set up to check what particles look like: 64 pixels show x and y from -1 to 1, seen from z = 5. */
export class Easel {
    constructor(stage, cameraData) {
        const { pc } = stage;
        this.stage = stage;
        this.camera = stage.camera(
            { position: [0, 0, 5] },
            { projection: pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 1, toneMapping: pc.TONEMAP_NONE, ...cameraData }
        );
        this.white = this.texture(1, [255, 255, 255, 255]);
    }

    /** Four bytes a texel, the top row first. */
    texture(width, bytes) {
        const { pc, device } = this.stage;
        const filters = { mipmaps: false, minFilter: pc.FILTER_NEAREST, magFilter: pc.FILTER_NEAREST };
        return new pc.Texture(device, {
            width,
            height: bytes.length / 4 / width,
            levels: [Uint8Array.from(bytes)],
            ...filters
        });
    }

    curve(...keys) {
        return Object.assign(new this.stage.pc.Curve(keys), { type: this.stage.pc.CURVE_LINEAR });
    }

    /** An emitter of white squares that stay where they are born. */
    emitter(properties, options) {
        const { Color, Vec3 } = this.stage.pc;
        const plain = { speed: 0, spreadAngle: 0, gravity: new Vec3(), particleSize: 1, opacity: 1 };
        return this.stage.emitter({ ...plain, color: Color.WHITE, colorMap: this.white, ...properties }, options);
    }

    /** The same, with one particle. */
    particle(properties, options) {
        const emitter = this.emitter(properties, options);
        emitter.burst(1);
        return emitter;
    }

    /** A function from a point of the world to its colour in one frame. */
    picture() {
        const { data, width } = this.stage.capture();
        return (x, y) => {
            const at = 4 * (Math.floor((width * (1 + x)) / 2) + width * Math.floor((width * (1 - y)) / 2));
            return [...data.subarray(at, at + 3)];
        };
    }

    get centre() {
        return this.picture()(0, 0);
    }

    /** The number of particle draw calls in a frame. */
    drawCalls() {
        const { device } = this.stage;
        const { draw } = device;
        let calls = 0;
        device.draw = (...args) => {
            calls += Number(/gridwork-particle/.test(device.shader.name));
            return draw.apply(device, args);
        };
        this.stage.step(1, 0);
        delete device.draw;
        return calls;
    }
}
