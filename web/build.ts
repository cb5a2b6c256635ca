// Builds dist/ from web/ and the WebAssembly in build/wasm/.

import { build, type BuildOptions, type Plugin, transform } from 'esbuild';
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { buildPlayground } from './playground/build.ts';
import { buildSiteAssets } from './site/assets.ts';
import { buildWorkbench } from './workbench/build.ts';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');

/** A shadow root takes its styles as text. */
const stylesAsText: Plugin = {
  name: 'styles-as-text',
  setup(plugin) {
    plugin.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    });
  },
};

/** Paths are from the repository's root, and `out` from dist/. */
const MODULES = [
  { in: 'web/element/index.ts', out: 'fragscope' },
  { in: 'web/embed/embed.ts', out: 'embed' },
  { in: 'web/editor/index.ts', out: 'fragscope-editor' },
  { in: 'web/playground/main.ts', out: 'playground' },
];
const COPIES = [
  { in: 'build/wasm/page/fragscope.wasm', out: 'fragscope.wasm' },
  { in: 'build/wasm/page/fragscope-export.wasm', out: 'fragscope-export.wasm' },
  { in: 'web/embed/embed.html', out: 'embed.html' },
];

const forBrowsers: BuildOptions = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  external: ['./fragscope-editor.js'],
  plugins: [stylesAsText],
};

mkdirSync(dist, { recursive: true });
for (const copy of COPIES) copyFileSync(join(root, copy.in), join(dist, copy.out));
await build({ ...forBrowsers, entryPoints: MODULES });
await buildSiteAssets(join(dist, 'assets'));
await buildPlayground(join(dist, 'playground'));
await buildWorkbench(join(dist, 'workbench'));
