// The steps of Roberts's R2 sequence, which spreads any number of points evenly over a square.
export const EVEN_STEP_U = 0.7548776662466927;
export const EVEN_STEP_V = 0.5698402909980532;
