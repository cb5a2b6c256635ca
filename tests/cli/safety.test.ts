// The command line loses no file, and never reports success for work that it could not do.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, linkSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';

import { folderWith, ROOT } from '../web/site_folder.ts';

const NATIVE = [join(ROOT, 'build/native/fragscope')];
const PACKAGED = [process.execPath, join(ROOT, 'build/wasm/fragscope-cli.cjs')];
const IMAGE = readFileSync(join(import.meta.dirname, 'red_over_blue.png'));
const FILES = {
  'a.frag': `#pragma fragscope size 2 1
#include "part.glsl"
uniform sampler2D photo; // @texture photo.png
void mainImage(out vec4 c, vec2 p) { c = vec4(1.0, level, 0.0, 1.0); }`,
  'part.glsl': 'const float level = 0.2;',
  'photo.png': IMAGE,
  'other.png': IMAGE,
  'graph.json': readFileSync(join(ROOT, 'tests/samples/graph_v1.json')),
};

/** `line` is for the shell, with `"$@"` standing for the program. */
function shell(cwd: string, program: string[], line: string) {
  return spawnSync('sh', ['-c', line, 'sh', ...program], { cwd, encoding: 'utf8' });
}

for (const [build, program] of Object.entries({ native: NATIVE, packaged: PACKAGED })) {
  test(`${build}: render never overwrites one of its inputs`, () => {
    const folder = folderWith(FILES);
    symlinkSync('a.frag', join(folder, 'shader.f32'));
    linkSync(join(folder, 'part.glsl'), join(folder, 'part.png'));
    for (const out of [
      './photo.png',
      'other.png --texture photo=other.png,clamp',
      'shader.f32',
      'part.png',
    ]) {
      const { status, stderr } = shell(folder, program, `"$@" render a.frag --cpu -o ${out}`);
      assert.equal(status, 2, out);
      assert.match(stderr, /would overwrite .*, which is an input/);
    }
    for (const [name, content] of Object.entries(FILES)) {
      assert.deepEqual(readFileSync(join(folder, name)), Buffer.from(content));
    }
    assert.equal(shell(folder, program, '"$@" render a.frag --cpu -o other.png').status, 0);
  });

  test(`${build}: what cannot be printed exits 1`, { skip: !existsSync('/dev/full') }, () => {
    const folder = folderWith(FILES);
    for (const call of [
      'graph graph.json',
      'probe a.frag --at 0,0',
      '--version',
      'render --help',
    ]) {
      const { status, stderr } = shell(folder, program, `"$@" ${call} > /dev/full`);
      assert.deepEqual(
        [status, stderr],
        [1, 'fragscope: error: cannot write to standard output\n'],
      );
    }
  });
}

test('the ending of the output may be in capitals', () => {
  const folder = folderWith(FILES);
  const line = '"$@" render a.frag --cpu -o OUT.PNG && "$@" render a.frag --cpu -o OUT.F32';
  assert.equal(shell(folder, NATIVE, line).status, 0);
  const { data } = PNG.sync.read(readFileSync(join(folder, 'OUT.PNG')));
  assert.deepEqual([...data], [255, 51, 0, 255, 255, 51, 0, 255]);
  assert.equal(readFileSync(join(folder, 'OUT.F32')).readFloatLE(4), Math.fround(0.2));
});

test('running out of memory is an error, and too little for more threads is none', () => {
  const folder = folderWith(FILES);
  const huge = '"$@" render a.frag --cpu --size 8192x8192 -o out.png';
  const [node = '', script = ''] = PACKAGED;
  for (const { status, stderr } of [
    shell(folder, NATIVE, `ulimit -v 400000; ${huge}`),
    shell(folder, [node, '--wasm-max-mem-pages=4096', script], huge),
  ]) {
    assert.equal(status, 1);
    assert.match(stderr, /^fragscope: error: out of memory[^\n]*\n$/);
  }
  assert.ok(!existsSync(join(folder, 'out.png')));

  // Each thread's stack would take more than all there is.
  const crowded =
    'ulimit -s 500000; ulimit -v 400000; "$@" render a.frag --cpu --size 8x64 --threads 4 -o out.png';
  assert.equal(shell(folder, NATIVE, crowded).status, 0);
  assert.deepEqual(
    [...PNG.sync.read(readFileSync(join(folder, 'out.png'))).data.subarray(0, 4)],
    [255, 51, 0, 255],
  );
});
