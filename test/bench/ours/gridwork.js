/* eslint import-x/no-unresolved: off -- a fresh checkout is linted before it is built. */
export * from '../../../build/internals.mjs';
