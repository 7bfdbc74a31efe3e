import { Observer } from '@playcanvas/observer';

/** The project's assets. The test exposes `parseScripts`, which runs the Editor's real parser. */
export class Assets {
    items = [];

    /** What the next upload rejects with. */
    failure = null;

    constructor(editor) {
        editor.method('scripts:parse', (observer, done) => this.parse(observer).then(() => done(null), done));
    }

    findOne(test) {
        return this.items.find(test) ?? null;
    }

    async createScript({ filename, text }) {
        const asset = await this.upload({ type: 'script', name: filename, file: new Blob([text]) });
        await this.parse(asset.observer);
        return asset;
    }

    async upload({ id, type, name, file }) {
        if (this.failure) {
            throw new Error(this.failure);
        }
        if (!id) {
            const observer = new Observer({ id: this.items.length + 1, type, name, data: {} });
            this.items.push({ observer, get: (path) => observer.get(path), has: (path) => observer.has(path) });
        }
        const asset = id ? this.findOne((other) => other.get('id') === id) : this.items.at(-1);
        asset.observer.text = await file.text();
        return asset;
    }

    async parse(observer) {
        observer.set('data', { scripts: await window.parseScripts(observer.text) });
    }
}
