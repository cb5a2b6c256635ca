// Adds to dist/ what only the npm package needs: the two commands, and the element's types.

import { build } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const commands = join(root, 'dist/node');
const types = join(root, 'dist/types');

for (const folder of [commands, types]) rmSync(folder, { recursive: true, force: true });

await build({
  absWorkingDir: root,
  entryPoints: [{ in: 'web/site/main.ts', out: 'fragscope-site' }],
  outdir: commands,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
});

for (const file of ['fragscope-cli.cjs', 'fragscope-cli.wasm']) {
  copyFileSync(join(root, 'build/wasm', file), join(commands, file));
}
writeFileSync(
  join(commands, 'fragscope.js'),
  "#!/usr/bin/env node\nimport './fragscope-cli.cjs';\n",
);

const tsc = join(root, 'node_modules/typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '-p', join(root, 'web/element/tsconfig.types.json')], {
  stdio: 'inherit',
});
