// Feeds a component bad values for each attribute of its schema, and notes every way in which it takes one badly.

import * as pc from 'playcanvas';

import { random } from './shapes.js';
import { buildWorkshop, watch } from './workshop.js';

const BAD_NUMBERS = [NaN, Infinity, -Infinity, 1e30, -1e30];
const ODD_NUMBERS = [-1, 0, 1e-30, 1e9, -1e9];

/** A component, and the call whose answer shows whether it is well. */
const SUBJECTS = {
    gridCollider: ['collider', (collider) => collider.traceSegments(Float32Array.of(2, 1, 0, 2, -3, 0))],
    gpuParticleEmitter: [
        'emitter',
        (emitter) => Promise.all([emitter.readParticles(), emitter.readTriggers(), emitter.readCoverage()])
    ],
    dockingAnalyzer: ['analyzer', (analyzer) => analyzer.analyze()],
    lbmLightVolume: [
        'volume',
        (volume) => volume.sampleIrradiance(Float32Array.of(-1, 0.5, 0), Float32Array.of(0, -1, 0))
    ]
};

class Values {
    constructor(stage, seed) {
        this.next = random(seed);
        this.sound = stage.entity({ name: 'Sound' });
        this.destroyed = stage.entity({ name: 'Destroyed' });
        this.destroyed.destroy();
        this.flat = stage.entity({ name: 'Flat', scale: [0, 0, 0] });
        this.lost = stage.entity({ name: 'Lost', position: [NaN, 0, 0] });
    }

    pick(list) {
        return list[Math.floor(this.next() * list.length)];
    }

    /** `bad` values must get a message. `odd` ones may be allowed. */
    of(attribute) {
        if (!attribute.array) {
            return this.ofItem(attribute);
        }
        const { bad, odd } = this.ofItem(attribute);
        const listed = (values) => values.map((value) => [value]);
        return { bad: ['text', 5, ...listed(bad)], odd: [null, ...listed(odd)] };
    }

    ofItem({ type, schema, enum: choices, curves }) {
        const spoil = (Type, length) => (number) =>
            new Type(
                Array(length)
                    .fill(0.5)
                    .with(Math.floor(this.next() * length), number)
            );
        const vectors = (make) => ({ bad: [...BAD_NUMBERS.map(make), 'text'], odd: [...ODD_NUMBERS.map(make), null] });
        const curve = (y) =>
            curves?.length > 1 ? new pc.CurveSet(curves.map(() => [0, y, 1, 1])) : new pc.Curve([0, y, 1, 1]);
        if (choices) {
            return { bad: [NaN, -1, 'nonsense'], odd: [null] };
        }
        return {
            number: () => ({ bad: [...BAD_NUMBERS, 'text'], odd: [...ODD_NUMBERS, null] }),
            boolean: () => ({ bad: [], odd: [NaN, null, 'text'] }),
            string: () => ({ bad: [{}], odd: ['', 'nonsense', null] }),
            vec3: () => vectors(spoil(pc.Vec3, 3)),
            rgba: () => vectors(spoil(pc.Color, 4)),
            curve: () => ({ bad: [curve(NaN), curve(Infinity), 5], odd: [curve(-1), curve(1e30), null] }),
            entity: () => ({ bad: [this.destroyed, 'text', 5], odd: [null, undefined, this.flat, this.lost] }),
            asset: () => ({ bad: ['text', 5], odd: [null] }),
            json: () => this.ofRecord(schema)
        }[type]();
    }

    /** Records that are sound but for one field. */
    ofRecord(fields) {
        const entries = fields.map(({ name, type }) => [name, { entity: this.sound, string: 'Floor' }[type]]);
        const sound = Object.fromEntries(entries.filter(([, value], i) => value && !fields[i].enum));
        const records = (kind) =>
            fields.flatMap((field) => this.of(field)[kind].map((value) => ({ ...sound, [field.name]: value })));
        return { bad: [5, ...records('bad')], odd: [null, ...records('odd')] };
    }
}

/** The path to each NaN in a value. */
function findNaN(value, path = 'answer') {
    if (value instanceof pc.GraphNode || typeof value !== 'object' || value === null) {
        return Number.isNaN(value) ? [path] : [];
    }
    const entries = Object.entries(value instanceof Map ? [...value.values()] : value);
    return entries.flatMap(([key, each]) => findNaN(each, `${path}.${key}`));
}

function describe(value) {
    const text = JSON.stringify(value, (_, it) =>
        it instanceof pc.GraphNode ? it.name : typeof it === 'number' ? String(it) : it
    );
    return String(text).slice(0, 100);
}

/** Runs two frames, and makes a call that gives a promise or several. Gives all that was logged meanwhile, and what was wrong besides. */
export async function observe(stage, ask) {
    const [said, faults] = [[], []];
    const { warn, error } = console;
    console.warn = console.error = (message) => said.push(String(message));
    try {
        stage.step(2, 1 / 30);
        for (const { value, reason } of await Promise.allSettled([ask()].flat())) {
            if (reason ? !said.includes(reason.message) : findNaN(value).length > 0) {
                faults.push(reason ? `rejects with ${reason.stack}` : `answers NaN at ${findNaN(value)}`);
            }
        }
    } catch (thrown) {
        faults.push(`throws ${thrown.stack}`);
    } finally {
        Object.assign(console, { warn, error });
    }
    return { said, faults };
}

/** A message names the component and its entity, and ends with a sentence that says what to do. */
export const isWellPut = (message) => /^(?:Grid|Gpu|Docking|Lbm)\w+ on "[^"]+": .+\. [A-Z].+\.$/.test(message);

/**
 * @param every - Whether to try every value. Otherwise each attribute gets one, by the seed.
 * @returns How many values were tried, and a line for each fault.
 */
export async function tryBadValues(stage, scriptName, attributes, { seed, every }) {
    const values = new Values(stage, seed);
    const emitter = { numParticles: 200, particlesPerSecond: 600, onHit: 'bounce' };
    const workshop = buildWorkshop(stage, { emitter, volume: { memoryBudget: 1, stepsPerFrame: 1 } });
    const [field, ask] = SUBJECTS[scriptName];
    const script = workshop[field];
    workshop.scripts.forEach((other) => (other.enabled = other === script || other === workshop.collider));
    if (field === 'emitter') {
        watch(stage);
    }
    await ask(script);

    const report = { tried: 0, faults: [] };
    for (const [name, attribute] of Object.entries(attributes)) {
        const { bad, odd } = values.of(attribute);
        const sound = script[name];
        for (const value of every ? [...bad, ...odd] : [values.pick(bad.length > 0 ? bad : odd)]) {
            // A component says each thing once, so it is made to forget.
            script.runtime.reporter.said.clear();
            script[name] = value;
            const { said, faults } = await observe(stage, () => ask(script));
            script[name] = sound;
            const isNamed = said.length === 1 && said[0].split('": ')[1]?.includes(name);
            if (said.length > 1 || !said.every(isWellPut) || (bad.includes(value) && !isNamed)) {
                faults.push(`says ${JSON.stringify(said)}`);
            }
            report.faults.push(...faults.map((fault) => `${name} = ${describe(value)}: ${fault.slice(0, 400)}`));
            report.tried++;
        }
    }
    const { said, faults } = await observe(stage, () => ask(script));
    report.faults.push(...[...said, ...faults].map((fault) => `once mended: ${fault}`));
    return report;
}
