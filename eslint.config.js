import js from '@eslint/js';
import typescript from 'typescript-eslint';

import { oldestBrowsersRule } from './web/browsers/scripts.ts';

export default [
  { ignores: ['build', 'dist', '.tools'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    // The code that runs in a browser.
    files: ['web/{editor,element,embed,playground,store,workbench,site/client}/**/*.ts'],
    ignores: ['**/build.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { browsers: { rules: { oldest: oldestBrowsersRule } } },
    rules: { 'browsers/oldest': 'error' },
  },
];
