import type { AttributeSchema } from 'playcanvas-gridwork/ui';

/** The URL of a file that the build puts in the site's lib/ folder. */
export function libraryUrl(name: string): string {
    return new URL(`../lib/${name}`, document.baseURI).href;
}

/** The attributes of Gridwork's scripts, as the Editor's parser read them during the build. */
export async function fetchAttributeSchema(): Promise<AttributeSchema> {
    const response = await fetch(libraryUrl('attribute-schema.json'));
    return (await response.json()) as AttributeSchema;
}
