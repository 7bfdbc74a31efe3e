export { default } from '@playcanvas/eslint-config/prettier';
