// Exports to WGSL, given to Chromium's WebGPU and bound as their own notes say.

import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { openWebGpu } from '../browser/webgpu.ts';
import { ROOT } from '../web/site_folder.ts';
import { exportOf, render } from '../wgsl/command_line.ts';

const webGpu = await openWebGpu();
after(webGpu.close);

const SIZE = { width: 8, height: 4 };

function uniformsNotedIn(code: string) {
  return [...code.matchAll(/^\/\/ +(\d+) +\w+ +uniform \w+ +(.*)/gm)].map(([, binding, words]) => ({
    binding: Number(binding),
    floats: words?.startsWith("the frame's size")
      ? [SIZE.width, SIZE.height, 1]
      : (words?.match(/-?[\d.]+/g) ?? [0]).map(Number),
  }));
}

test('Tint accepts the export of every lesson with one pass, and of every graph', async () => {
  const paths = globSync(
    ['shaders/lessons/**/*.frag', 'shaders/lessons/graphs/*.json', 'tests/translate/shaders/*'],
    { cwd: ROOT },
  );
  const exported = new Map<string, string>();
  for (const path of paths) {
    await exportOf(join(ROOT, path)).then(
      (code) => exported.set(path, code),
      (refusal: Error) => assert.match(refusal.message, /it has buffers/, path),
    );
  }
  assert.ok(exported.size > 130);
  const errors = await webGpu.errorsIn([...exported.values()]);
  assert.deepEqual(
    [...exported.keys()].flatMap((path, at) => (errors[at] ? `${path}:${errors[at]}` : [])),
    [],
  );
});

for (const name of [
  ...['constants', 'flow', 'order', 'swizzles'].map((each) => `tests/translate/shaders/${each}`),
  ...['first/fract', 'first/sunset'].map((each) => `shaders/lessons/${each}`),
]) {
  test(`WebGPU draws the export of ${name} as the CPU draws the GLSL`, async () => {
    const path = join(ROOT, `${name}.frag`);
    const glsl = { ...SIZE, name: 'a.frag', code: readFileSync(path, 'utf8') };
    const wanted = await render(glsl, 'CPU', webGpu);
    const code = await exportOf(path);
    const uniforms = uniformsNotedIn(code);
    const drawn = await webGpu.draw({
      ...SIZE,
      code,
      vertices: 4,
      topology: 'triangle-strip',
      uniforms,
    });
    const differs = (value: number, at: number) =>
      !Object.is(value, drawn[at]) &&
      !(Math.abs(value - drawn[at]!) <= 2e-3 * (1 + Math.abs(value)));
    const at = wanted.findIndex(differs);
    assert.equal(at, -1, `number ${at} is ${drawn[at]} for ${wanted[at]}`);
  });
}
