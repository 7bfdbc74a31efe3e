import { attributeSchema } from '../../dist/gridwork-ui.mjs';
import { SCRIPT_EDITS } from '../support/attribute-edits.js';
import { isShown } from '../support/attribute-states.js';
import { expect, test } from '../support/fixtures.js';

for (const [scriptName, { base, edits, hiding }] of Object.entries(SCRIPT_EDITS)) {
    test(`each attribute of ${scriptName} takes effect live, but not while it is hidden @full`, async ({
        run,
        messages
    }) => {
        test.slow();
        const attributes = attributeSchema[scriptName];
        const shown = Object.entries(edits).map(([name, [value, needs, watch]]) => ({
            title: name,
            state: { ...base, ...needs },
            edit: { [name]: value },
            watch,
            expected: 'changed'
        }));
        const hidden = [{}, ...hiding].map((values) => {
            const state = { ...base, ...values };
            const names = Object.keys(edits).filter((name) => !isShown(attributes, name, state));
            const edit = Object.fromEntries(names.map((name) => [name, edits[name][0]]));
            return { title: `what ${JSON.stringify(values)} hides`, state, edit, expected: 'same' };
        });
        const trials = [...shown, ...hidden];

        const outcomes = await run(
            async (stage, [url, ...rest]) => (await import(url)).runTrials(stage, ...rest),
            ['/test/support/attribute-scenes.js', scriptName, attributes, trials]
        );
        const faults = trials.flatMap(({ title, expected }, i) =>
            outcomes[i] === expected ? [] : `${title}: ${outcomes[i]}`
        );
        expect(faults).toEqual([]);
        // Filling a cavity is a repair.
        expect(messages.take().filter((message) => !message.includes('in "Bone"'))).toEqual([]);
    });
}
