// The native program and the WebAssembly one must agree to the bit, in frames and in probes.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

const root = join(import.meta.dirname, '../..');
const native = [join(root, 'build/native/fragscope')];
const wasm = [process.execPath, join(root, 'build/wasm/fragscope-cli.cjs')];
const width = 64;
const scratch = mkdtempSync(join(tmpdir(), 'fragscope-bits-'));
after(() => {
  rmSync(scratch, { recursive: true });
});

function run([program = '', ...before]: string[], ...args: string[]): string {
  const scene = ['--size', `${String(width)}x20`, '--time', '1.7'];
  return execFileSync(program, [...before, ...args, ...scene], {
    cwd: root,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: Infinity,
  });
}

/** As numbers, which `deepEqual` tells apart by their bits, except that all NaNs are equal. */
function frame(program: string[], shader: string): number[] {
  const file = join(scratch, 'frame.f32');
  run(program, 'render', shader, '--cpu', '-o', file);
  return [...new Float32Array(new Uint8Array(readFileSync(file)).buffer)];
}

for (const shader of [
  'tests/cli/every_function.frag',
  'tests/gpu/cases/calls_and_loops.frag',
  'shaders/lessons/rounded_dashes.frag',
  'shaders/lessons/march/snowman_solution.frag',
]) {
  test(`${shader} has the same bits natively and in WebAssembly`, () => {
    const pixels = frame(native, shader);
    assert.deepEqual(frame(wasm, shader), pixels);

    const [x, y] = [37, 3];
    const probe = ['probe', shader, '--json', '--at', [x, y].join()];
    const report = run(wasm, ...probe);
    assert.equal(report, run(native, ...probe));
    const { color } = JSON.parse(report) as { color: number[] };
    const start = 4 * (y * width + x);
    assert.deepEqual(color.map(Math.fround), pixels.slice(start, start + 4));
  });
}
