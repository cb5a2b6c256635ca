import js from '@eslint/js';
import importX, { createNodeResolver } from 'eslint-plugin-import-x';
import typescript from 'typescript-eslint';

import { oldestBrowsersRule } from './web/browsers/scripts.ts';

/** What each folder of web/ may import from web/, besides itself. */
const IMPORTS = {
  api: [],
  browsers: [],
  shrink: [],
  store: ['api'],
  element: ['api', 'store'],
  worker: ['api', 'element'],
  diagram: ['api', 'element', 'store', 'worker/pool.ts'],
  editor: ['api', 'diagram/deferred_part.ts', 'diagram/index.ts', 'diagram/pass_options.ts', 'element', 'store'],
  wgsl: ['api', 'element', 'store'],
  capture: ['store'],
  inspector: ['capture', 'editor/exports/files.ts', 'element', 'store'],
  embed: ['element', 'store'],
  playground: ['editor', 'element', 'store'],
  workbench: ['api', 'editor', 'element', 'store'],
  node: ['api', 'element'],
  site: ['api', 'browsers', 'diagram/markup.ts', 'node', 'element', 'store'],
  'site/marking': ['api', 'element', 'store', 'site/difference.ts', 'site/reference.ts'],
  'site/manual/client': [],
  'site/client': [
    'api',
    'element',
    'store',
    'site/marking',
    'site/difference.ts',
    'site/reference.ts',
  ],
};
/** A folder's build.ts runs in Node, and may import these too. */
const BUILD_IMPORTS = ['browsers', 'node'];

function importsOnly(files, allowed) {
  const zone = {
    target: 'web',
    from: 'web',
    ...(allowed.length > 0 && { except: allowed }),
    message: `Of web/, this may import only: ${allowed.join(', ')}. See eslint.config.js.`,
  };
  const options = { basePath: import.meta.dirname, zones: [zone] };
  return { files: [files], rules: { 'import-x/no-restricted-paths': ['error', options] } };
}

export default [
  { ignores: ['build', 'dist', '.tools'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    // The code that runs in a browser.
    files: [
      'web/{api,capture,diagram,editor,element,embed,inspector,playground,store,wgsl,workbench,worker,site/client,site/manual/client,site/marking}/**/*.ts',
    ],
    ignores: ['**/build.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { browsers: { rules: { oldest: oldestBrowsersRule } } },
    rules: { 'browsers/oldest': 'error' },
  },
  {
    files: ['web/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [
        createNodeResolver({ extensionAlias: { '.js': ['.d.ts', '.js'] } }),
      ],
    },
    rules: { 'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }] },
  },
  // A new folder may import nothing until it has a row.
  importsOnly('web/*/**/*.ts', []),
  ...Object.entries(IMPORTS).flatMap(([folder, below]) => [
    importsOnly(`web/${folder}/**/*.ts`, [folder, ...below]),
    importsOnly(`web/${folder}/build.ts`, [...new Set([folder, ...below, ...BUILD_IMPORTS])]),
  ]),
];
