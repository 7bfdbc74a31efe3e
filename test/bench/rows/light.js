export const ROWS = {};
