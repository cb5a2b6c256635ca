// Writes the workbench's page. All of it is in one folder, which no other page reads.

import { build } from 'esbuild';
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';

const compiled = join(import.meta.dirname, '../../build/wasm/page');

export async function buildWorkbench(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const file of ['index.html', 'page.css'])
    copyFileSync(join(import.meta.dirname, file), join(folder, file));
  copyFileSync(join(compiled, 'workbench.wasm'), join(folder, 'workbench.wasm'));
  await build({
    entryPoints: [join(import.meta.dirname, 'main.ts')],
    outfile: join(folder, 'workbench.js'),
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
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
