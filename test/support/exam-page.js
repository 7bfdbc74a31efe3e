// Checks a result and a picture of each component in whatever browser opens it. `?port=` names who is told.

import { Exam } from './exam.js';
import { Stage } from './stage.js';

const options = new URLSearchParams(location.search);
const report = { browser: navigator.userAgent, mistakes: [] };
console.error = console.warn = (...values) => report.mistakes.push(values.join(' '));

async function draw(stage) {
    const { buildWorkshop, compare, watch } = stage.workshop;
    const workshop = buildWorkshop(stage, { emitter: { particleSize: 0.2 }, volume: { fogDensity: 0.1 } });
    watch(stage);
    const { alive, hits, coverage } = await workshop.examine();
    if (alive !== 100 || hits !== 100 || !(coverage > 0)) {
        report.mistakes.push(`of 100 particles, ${alive} live and ${hits} hit, and they cover ${coverage}`);
    }
    workshop.collider.debugView = 'coarse';
    for (const script of workshop.scripts) {
        const before = stage.capture();
        script.enabled = false;
        if (compare(before, stage.capture()).pixels === 0) {
            report.mistakes.push(`${script.constructor.scriptName} draws nothing`);
        }
    }
}

try {
    const stage = await Stage.create(options.get('device') ?? 'webgl2');
    Object.assign(report, { backEnd: stage.device.deviceType, driver: stage.device.unmaskedRenderer });
    const { mistakes, ...answers } = await new Exam(stage).sit();
    report.answers = answers;
    report.mistakes.push(...mistakes);
    await draw(stage);
} catch (error) {
    report.mistakes.push(`${error}\n${error.stack}`);
}
document.querySelector('pre').textContent = JSON.stringify(report, null, 2);
if (options.has('port')) {
    await fetch(`http://127.0.0.1:${Number(options.get('port'))}`, {
        method: 'POST',
        mode: 'no-cors',
        body: JSON.stringify(report)
    });
}
