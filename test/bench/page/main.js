/**
 * Resolves to the median milliseconds of `ours` and the `peer`, the `adapter`, `notes` on the work done, and perhaps the
 * same for some named `parts` of it.
 */
window.measure = async (row, settings) => {
    const [file, name] = row.work.split('.');
    return (await import(`../work/${file}.js`))[name](row, settings);
};
