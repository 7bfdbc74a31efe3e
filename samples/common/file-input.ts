type FileHandler = (file: File) => void;

/** Takes a file dropped anywhere on the page. Of several, it takes the first with the given extension. */
export function onFileDropped(extension: string, handle: FileHandler): void {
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
            handle(files.find((file) => file.name.toLowerCase().endsWith(extension)) ?? files[0]);
        }
    });
}

/** Opens the browser's file dialog. */
export function chooseFile(extension: string, handle: FileHandler): void {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept: extension });
    input.addEventListener('change', () => Array.from(input.files ?? []).forEach(handle));
    input.click();
}
