/** Resolves to the median milliseconds of `ours` and the `peer`, the `adapter` and `notes` on the work done. */
window.measure = async (row, settings) => {
    const [file, name] = row.work.split('.');
    return (await import(`../work/${file}.js`))[name](row, settings);
};
