import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['build', 'dist', '.tools'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
];
