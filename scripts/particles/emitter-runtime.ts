import type { Entity, EventHandle } from 'playcanvas';

import { setKernelUser } from '../gpu/device-problem.js';
import { FrameSchedule, STAGE_DRAWABLES, STAGE_SIMULATION } from '../gpu/frame-schedule.js';
import type { Reporter } from '../gpu/reporter.js';
import { collisionScene } from '../grid/collision-scene.js';
import type { GridScene } from '../grid/grid-scene.js';
import { announceTeleport } from '../grid/teleports.js';

import type { HitLedger } from './contacts/hit-ledger.js';
import type { SplashTaker, Splashes } from './contacts/splash-feeder.js';
import type { CoatList } from './coverage/coat-list.js';
import { Playback } from './emission/playback.js';
import { UNUSABLE_POSE, createPose, isUsable, readPose } from './emitter-pose.js';
import type { EmitterPose } from './emitter-pose.js';
import { createSettings, readSettings } from './emitter-settings.js';
import type { EmitterAttributes } from './emitter-settings.js';
import { ParticlePool } from './particle-pool.js';
import { ParticleSystem } from './particle-system.js';
import { longestLife } from './particle-traits.js';
import { SplashLinks } from './splash-links.js';

/** In seconds. A short wait for a grid is made up, like a slow frame; the rest of a long one is a pause. */
const LONGEST_CATCH_UP = 0.1;

/** After a longer hitch the steps grow instead, so that catching up cannot cause the next one. */
const MAX_STEPS_A_FRAME = 8;

/** The same for time that was asked for, by `step` or `preWarm`: ten seconds of the longest steps. */
const MAX_STEPS_ASKED = 300;

/** In seconds. */
const LONGEST_ASKED = 3600;

/** A call that waits for the next frame: a burst of some particles, or a step of some seconds. */
interface Order {
    count: number;
    seconds: number;
    pose: EmitterPose;
}

const NO_ORDERS: readonly Order[] = [];

/** What outlasts the particles when the device is lost. */
export interface EmitterKept {
    readonly playback: Playback;
    readonly orders: readonly Order[];
}

/** An enabled GpuParticleEmitter: decides when its particles advance, and by how much. */
export class EmitterRuntime implements SplashTaker {
    private readonly scene: GridScene;
    private readonly settings = createSettings();
    private readonly playback = new Playback(this.settings);
    private readonly pose = createPose();
    private readonly orders: Order[] = [];
    private readonly unschedule: (() => void)[];
    private readonly onUpdate: EventHandle;
    private readonly links: SplashLinks;
    private system: ParticleSystem | null = null;
    private failure: Error | null = null;
    private secondsOwed = 0;

    /** Whether time was dropped, so that the scene has moved for longer than is owed. */
    private droppedTime = false;
    private frameOpen = false;
    private destroyed = false;

    constructor(
        private readonly host: EmitterAttributes,
        private readonly reporter: Reporter,
        private readonly ledger: HitLedger,
        private readonly coats: CoatList,
        kept?: EmitterKept
    ) {
        if (kept) {
            this.playback.resume(kept.playback);
            this.orders.push(...kept.orders);
        }
        this.links = new SplashLinks(host.app, host.entity, this, (endsFrame) => this.advance(endsFrame));
        this.scene = collisionScene(host.app);
        this.onUpdate = host.app.on('update', (seconds: number) => {
            this.secondsOwed += seconds > 0 && !this.playback.paused ? seconds : 0;
        });
        const schedule = FrameSchedule.of(host.app);
        this.unschedule = [
            schedule.add(STAGE_DRAWABLES, () => {
                this.frameOpen = true;
                this.prepare();
            }),
            schedule.add(STAGE_SIMULATION, () => this.advance(true))
        ];
    }

    get isPlaying(): boolean {
        const { playback, orders, system } = this;
        readSettings(this.settings, this.host, this.reporter);
        return !playback.paused && (playback.emitting || orders.length > 0 || Boolean(system?.occupied));
    }

    play(): void {
        readSettings(this.settings, this.host, this.reporter);
        this.playback.play();
        this.setPaused(false);
    }

    stop(): void {
        this.playback.stop();
    }

    setPaused(paused: boolean): void {
        if (this.playback.paused && !paused) {
            this.system?.forgetPose();
        }
        this.playback.paused = paused;
    }

    step(seconds: number): void {
        if (typeof seconds === 'number' && seconds >= 0 && seconds <= LONGEST_ASKED) {
            this.orders.push({ count: 0, seconds, pose: readPose(createPose(), this.host.entity) });
        } else {
            this.reporter.warn(`step(${seconds}) does nothing. Pass seconds, from 0 to ${LONGEST_ASKED}.`, 'step');
        }
    }

    burst(count: number): void {
        const pose = readPose(createPose(), this.host.entity);
        if (!Number.isFinite(count) || count < 0) {
            this.reporter.warn(`burst(${count}) does nothing. Pass a number of particles, 0 or more.`, 'burst');
        } else if (!isUsable(pose)) {
            this.reporter.warn(UNUSABLE_POSE);
        } else if (count >= 1) {
            this.orders.push({ count: Math.floor(count), seconds: 0, pose });
        }
    }

    teleport(): void {
        announceTeleport(this.host.app, this.host.entity);
        this.system?.forgetPose();
    }

    reset(): void {
        this.orders.length = 0;
        this.secondsOwed = 0;
        this.playback.reset();
        this.system?.reset();
    }

    resetHitTotals(): void {
        this.system?.contacts.resetTotals();
    }

    /** One feeder's share of as many as keep every slot for a whole life. A step that takes no time counts as one of a frame. */
    splashRoom(seconds: number): number {
        const capacity = this.playback.paused && this.orders.length === 0 ? 0 : (this.system?.capacity ?? 0);
        return (capacity * Math.min((seconds || 1 / 60) / longestLife(this.settings), 1)) / this.links.feederCount;
    }

    splash(splashes: Splashes): void {
        this.system?.splash(splashes, splashes.contacts.frameShare * this.secondsOwed);
    }

    /** Reads the particles once they have caught up with every frame, step and burst so far. */
    read<T>(read: (system: ParticleSystem) => Promise<T>): Promise<T> {
        return this.scene.whenReady(() => {
            if (this.destroyed) {
                throw this.reporter.stopped();
            }
            // The scene's motion belongs to a frame, which every emitter must then take together.
            if (this.scene.moving && (this.secondsOwed > 0 || this.orders.length > 0)) {
                FrameSchedule.of(this.host.app).runNow();
            } else {
                this.prepare();
                this.advance(false);
            }
            if (!this.system) {
                throw this.failure;
            }
            const { pending, weighing } = this.system.surface;
            return pending && weighing ? weighing.then(() => this.read(read)) : read(this.system);
        });
    }

    readCoverage(): Promise<Map<Entity, number>> {
        return this.read(() => this.coats.read(this.settings.coverage));
    }

    suspend(): EmitterKept {
        this.destroy();
        return { playback: this.playback, orders: this.orders };
    }

    destroy(): void {
        this.destroyed = true;
        this.onUpdate.off();
        this.links.destroy();
        this.unschedule.forEach((remove) => remove());
        this.system?.destroy();
    }

    private prepare(): void {
        readSettings(this.settings, this.host, this.reporter);
        this.fitCapacity();
        this.coats.update(this.settings);
        if (this.system) {
            this.system.renderer.prepare();
            this.system.contacts.splashes.taker = this.links.feed(this.settings.splash, this.reporter);
        }
    }

    private advance(endsFrame: boolean): void {
        const { system, orders } = this;
        if (endsFrame) {
            // One that takes its splashes may have had it take this frame already.
            if (!this.frameOpen) {
                return;
            }
            this.frameOpen = false;
        }
        this.links.advanceFeeders(endsFrame);
        if (system) {
            system.surface.update(orders.reduce(addSeconds, this.secondsOwed));

            // While a grid is being built particles would pass through what is missing, so they wait.
            if ((this.host.collide && !this.scene.ready) || system.surface.pending) {
                this.droppedTime ||= this.secondsOwed > LONGEST_CATCH_UP;
                this.secondsOwed = Math.min(this.secondsOwed, LONGEST_CATCH_UP);
                if (endsFrame && this.scene.ready) {
                    system.catchUpWithScene(readPose(this.pose, this.host.entity));
                }
                return;
            }
            setKernelUser(this);
            this.catchUp(system, endsFrame);
            setKernelUser(null);
            system.contacts.announceTotals();
        }
        this.secondsOwed = 0;
        this.droppedTime &&= !endsFrame;
        orders.length = 0;
    }

    private catchUp(system: ParticleSystem, endsFrame: boolean): void {
        const { pose, reporter } = this;
        if (!isUsable(readPose(pose, this.host.entity))) {
            reporter.warn(UNUSABLE_POSE);
        }
        if (this.settings.burstCount > system.capacity) {
            reporter.warn(
                `burstCount is more than the ${system.capacity} particles that fit. Raise numParticles.`,
                'burstCount'
            );
        }
        system.prepare(pose, this.secondsOwed);
        system.depositOn(this.coats.coats);
        if (this.playback.takeWarmUp()) {
            this.warmUp(system);
        }

        // A burst from inside a box that has moved must find the box round it, so it waits for the box to arrive.
        let early = 0;
        while (early < this.orders.length && !system.movesWithScene(this.orders[early].pose)) {
            early++;
        }
        this.takeOrders(system, early);
        if (this.droppedTime) {
            system.catchUpWithScene(pose);
        }
        system.run(this.secondsOwed, pose, MAX_STEPS_A_FRAME, true);
        if (endsFrame) {
            system.catchUpWithScene(pose);
        }
        this.takeOrders(system, this.orders.length);
    }

    /** Refilling after a device loss or a hot reload takes no time, and hits and paints nothing a second time. */
    private warmUp(system: ParticleSystem): void {
        const { playback } = this;
        const { refills, cycleTime } = playback;
        const seconds = Math.min(longestLife(this.settings), LONGEST_ASKED);
        system.forgetPose();
        system.contacts.muted = refills;
        system.run(seconds, this.orders[0]?.pose ?? this.pose, MAX_STEPS_ASKED);
        system.contacts.muted = false;
        playback.cycleTime = refills ? cycleTime : playback.cycleTime;
    }

    private takeOrders(system: ParticleSystem, most: number): void {
        const { reporter } = this;
        for (const { count, seconds, pose } of most > 0 ? this.orders.splice(0, most) : NO_ORDERS) {
            if (count > system.capacity) {
                reporter.warn(`burst(${count}) makes only ${system.capacity} particles. Raise numParticles.`, 'size');
            }
            if (count > 0) {
                system.burst(count, pose);
            }
            system.run(seconds, pose, MAX_STEPS_ASKED);
        }
    }

    private fitCapacity(): void {
        const { host } = this;
        const capacity = Math.floor(host.numParticles);
        if (this.system?.capacity !== capacity) {
            this.system?.destroy();
            this.system = null;
            const most = ParticlePool.maxCapacity(host.app.graphicsDevice);
            if (capacity >= 1 && capacity <= most) {
                this.system = new ParticleSystem(
                    host,
                    this.settings,
                    this.playback,
                    this.reporter,
                    this.scene,
                    this.ledger,
                    capacity
                );
            } else {
                this.failure = this.reporter.fail(
                    `numParticles is ${host.numParticles}, which this device cannot hold. Set it from 1 to ${most}.`,
                    'numParticles'
                );
            }
        }
    }
}

function addSeconds(sum: number, order: Order): number {
    return sum + order.seconds;
}
