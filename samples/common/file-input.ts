/** Takes a file dropped anywhere on the page. Of several, it takes the first with the given extension. */
export function onFileDropped(extension: string, handle: (file: File) => void): void {
    onFilesDropped((files) => handle(files.find((file) => file.name.toLowerCase().endsWith(extension)) ?? files[0]));
}

/** Takes the files that are dropped anywhere on the page. */
export function onFilesDropped(handle: (files: File[], event: DragEvent) => void): void {
    const highlight = (on: boolean): boolean => document.body.classList.toggle('dragging-file', on);

    window.addEventListener('dragover', (event) => {
        if (event.dataTransfer?.types.includes('Files')) {
            event.preventDefault();
            highlight(true);
        }
    });
    // The event also fires between elements; only on leaving the window is there none to go to.
    window.addEventListener('dragleave', (event) => highlight(event.relatedTarget !== null));
    window.addEventListener('drop', (event) => {
        highlight(false);
        const files = Array.from(event.dataTransfer?.files ?? []);
        if (files.length > 0) {
            event.preventDefault();
            handle(files, event);
        }
    });
}
