// Writes the workbench's page. All of it is in one folder, which no other page reads.

import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';

import { bundleForBrowsers } from '../browsers/bundle.ts';

const compiled = join(import.meta.dirname, '../../build/wasm/page');

export async function buildWorkbench(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  copyFileSync(join(import.meta.dirname, 'index.html'), join(folder, 'index.html'));
  copyFileSync(join(compiled, 'workbench.wasm'), join(folder, 'workbench.wasm'));
  await bundleForBrowsers({
    absWorkingDir: import.meta.dirname,
    entryPoints: [
      { in: 'main.ts', out: 'workbench' },
      { in: 'page.css', out: 'page' },
    ],
    outdir: folder,
    format: 'esm',
    plugins: [
      {
        name: 'compiled-core',
        setup(plugin) {
          plugin.onResolve({ filter: /^\.\/core\.js$/ }, () => ({
            path: join(compiled, 'workbench.mjs'),
          }));
        },
      },
    ],
  });
}
