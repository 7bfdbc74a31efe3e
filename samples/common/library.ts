/** The URL of a file that the build puts in the site's lib/ folder. */
export function libraryUrl(name: string): string {
    return new URL(`../lib/${name}`, document.baseURI).href;
}
