// The linker keeps one copy of each inline function. If that were one compiled for AVX, the program
// would crash on a processor without it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { test } from 'node:test';

for (const lanes of [8, 16]) {
  test(
    `the kernels for ${lanes} lanes share no function with other code`,
    { skip: process.arch !== 'x64' },
    () => {
      const objects = globSync(`build/native/src/ops/CMakeFiles/kernels${lanes}.dir/**/*.o`);
      assert.equal(objects.length, 1);
      const names = execFileSync('nm', ['--defined-only', '--extern-only', ...objects], {
        encoding: 'utf8',
      });
      const shared = names
        .split('\n')
        .filter((line) => / [TW] /.test(line) && !line.includes(`lanes${lanes}`));
      assert.ok(names.includes('kKernelSet'));
      assert.deepEqual(shared, []);
    },
  );
}
