// Builds dist/ from web/ and the WebAssembly in build/wasm/.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { bundleForBrowsers } from './browsers/bundle.ts';
import { buildCapture } from './capture/build.ts';
import { writeLibraries } from './libraries.ts';
import { buildPlayground } from './playground/build.ts';
import { markRelease, SCRIPT_CHECK } from './release.ts';
import { buildSiteAssets } from './site/assets.ts';
import { buildWorkbench } from './workbench/build.ts';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');

/** Paths are from the repository's root, and `out` from dist/. */
const MODULES = [
  { in: 'web/element/index.ts', out: 'fragscope' },
  { in: 'web/embed/embed.ts', out: 'embed' },
  { in: 'web/editor/index.ts', out: 'fragscope-editor' },
  { in: 'web/diagram/index.ts', out: 'fragscope-diagrams' },
  { in: 'web/wgsl/index.ts', out: 'fragscope-wgsl' },
  { in: 'web/worker/worker.ts', out: 'fragscope-worker' },
  { in: 'web/inspector/index.ts', out: 'fragscope-inspector' },
  { in: 'web/playground/main.ts', out: 'playground' },
];
const PARTS = ['fragscope-deferred.wasm', 'fragscope-wgsl.wasm'];
const COPIES = [
  { in: 'build/wasm/page/fragscope.wasm', out: 'fragscope.wasm' },
  // For the site builder. In a browser they come inside the scripts that need them.
  ...PARTS.map((name) => ({ in: `build/wasm/page/${name}`, out: name })),
  { in: 'build/wasm/page/fragscope-export.wasm', out: 'fragscope-export.wasm' },
  { in: 'build/wasm/page/fragscope-image.wasm', out: 'fragscope-image.wasm' },
  { in: 'build/wasm/page/fragscope-image.wasm', out: 'workbench/fragscope-image.wasm' },
  { in: 'build/wasm/page/fragscope-mesh.wasm', out: 'fragscope-mesh.wasm' },
  { in: 'build/wasm/page/fragscope-mesh.wasm', out: 'workbench/fragscope-mesh.wasm' },
  { in: 'web/embed/embed.html', out: 'embed.html' },
];

rmSync(dist, { recursive: true, force: true });
mkdirSync(join(dist, 'workbench'), { recursive: true });
for (const copy of COPIES) copyFileSync(join(root, copy.in), join(dist, copy.out));
writeLibraries(dist);
// Scripts hold them in base 64, which a server's compression does much worse on than on the bytes.
for (const part of PARTS.map((name) => join(root, 'build/wasm/page', name)))
  writeFileSync(`${part}.gz`, gzipSync(readFileSync(part), { level: 9 }));
await bundleForBrowsers({
  absWorkingDir: root,
  entryPoints: MODULES,
  outdir: dist,
  format: 'esm',
  banner: { js: SCRIPT_CHECK },
  external: ['./fragscope*.js'],
  loader: { '.css': 'text', '.gz': 'base64' },
});
await buildCapture(dist);
await buildSiteAssets(join(dist, 'assets'));
await buildPlayground(join(dist, 'playground'));
await buildWorkbench(join(dist, 'workbench'));
markRelease(dist);
