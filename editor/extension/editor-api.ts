import type { Entity } from 'playcanvas';

// The parts of the PlayCanvas Editor's page that the extension uses. Its API is not on npm, so they are declared here.

export interface Observed {
    get(path: string): unknown;
    has(path: string): boolean;
}

export interface EditorAsset extends Observed {
    observer: Observed;
}

export interface EditorEntity extends Observed {
    /** `entity` is its twin in the viewport, which is made once the assets have loaded. */
    observer: { entity?: Entity | null };
    history: { enabled: boolean };
    latest(): EditorEntity | null;
    set(path: string, value: unknown): boolean;
    addScript(name: string, options: { attributes: object }): Promise<void>;
}

/** An entity as a scene saves it, but with its children in place of their ids. */
export interface EntityData {
    name: string;
    resource_id?: string;
    parent?: EditorEntity;
    position?: number[];
    rotation?: number[];
    scale?: number[];
    components?: Record<string, object>;
    children?: EntityData[];
}

export interface Editor {
    call(method: string, ...args: unknown[]): unknown;
    on(event: string, listener: (...args: never[]) => void): unknown;
    api: {
        globals: {
            assets: {
                findOne(test: (asset: EditorAsset) => boolean): EditorAsset | null;
                createScript(options: { filename: string; text: string }): Promise<EditorAsset>;
                upload(data: { id: number; type: string; filename: string; file: Blob }): Promise<EditorAsset>;
            };
            entities: {
                root: EditorEntity;
                get(id: string): EditorEntity | null;
                list(): EditorEntity[];
                create(data: EntityData, options: { select: boolean }): EditorEntity;
            };
            history: { add(step: { name: string; combine: boolean; undo(): void; redo(): void }): void };
            selection: { items: Observed[] };
        };
    };
}

export interface EditorConfig {
    engineVersions: Record<string, { version: string } | undefined>;
}

export const { editor, config } = globalThis as unknown as { editor: Editor; config: EditorConfig };

/** The selection may hold assets instead. */
export function selectedEntities(): EditorEntity[] {
    return editor.api.globals.selection.items.filter((item) => item.has('resource_id')) as EditorEntity[];
}

/** The path of one of an entity's scripts. */
export function scriptPath(scriptName: string): string {
    return `components.script.scripts.${scriptName}`;
}
