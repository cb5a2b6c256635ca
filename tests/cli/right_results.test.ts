// Small shaders in this folder, and the results that they must give.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';

import { folderWith, ROOT } from '../web/site_folder.ts';

/** Throws unless it exits 0. */
function run(...words: string[]): string {
  const options = { cwd: import.meta.dirname, encoding: 'utf8', stdio: 'pipe' } as const;
  return execFileSync(join(ROOT, 'build/native/fragscope'), words, options);
}

const redOf = (file: string) => JSON.parse(run('probe', file, '--at', '0,0', '--json')).color[0];

test("a finite loop past the GPU's budget is drawn, and can be probed", () => {
  const out = join(folderWith({}), 'out.png');
  run('render', 'long_loop.frag', '--size', '4x4', '-o', out);
  assert.deepEqual(PNG.sync.read(readFileSync(out)).data, Buffer.alloc(4 * 16, 255));
  const report = run('probe', 'long_loop.frag', '--at', '0,0', '--gpu', '--max-gpu-steps', '50');
  assert.match(report, /count.*70000/);
});

test("NAMEResolution is the size of its sampler's image", () => {
  assert.equal(redOf('tex_resolution.frag'), 1);
});

test("Shadertoy's 3D noise has no seam with `vflip`", () => {
  const seam = redOf('vflip.json');
  assert.ok(seam < 0.001, `${seam}`);
});
