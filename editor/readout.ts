import { Container, Label, LabelGroup } from '@playcanvas/pcui';

/**
 * A list of labelled, read-only values.
 *
 * @example
 * const readout = new Readout();
 * readout.show({ Triangles: '62,312', Memory: '4.1 MB' });
 */
export class Readout extends Container {
    private readonly labels = new Map<string, Label>();

    constructor() {
        super({ class: 'gridwork-readout' });
    }

    /** Sets values by their names. A name not seen before adds a row; a name left out keeps its value. */
    show(values: Record<string, string>): void {
        for (const [name, text] of Object.entries(values)) {
            const label = this.labels.get(name) ?? this.addRow(name);
            label.text = text;
        }
    }

    /** Shows these values and no others. */
    replace(values: Record<string, string>): void {
        if (Object.keys(values).join('\n') !== [...this.labels.keys()].join('\n')) {
            this.clear();
            this.labels.clear();
        }
        this.show(values);
    }

    private addRow(name: string): Label {
        const label = new Label();
        label.dom.dataset.readout = name;
        this.labels.set(name, label);
        this.append(new LabelGroup({ text: name, field: label }));
        return label;
    }
}
