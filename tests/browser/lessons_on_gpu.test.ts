// The verdict that a reader of each lesson sees in the bar, from the browser's own GPU.

import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { useFigures } from './figure_page.ts';
import { ROOT } from './harness.ts';

const SHADERS = join(ROOT, 'shaders');
const FILES = globSync('lessons/**/*.*', { cwd: SHADERS }).sort();
// Other browsers draw with Mesa, on which tests/differential asks the same of every lesson.
const LESSONS = globSync(process.env.FRAGSCOPE_BROWSER ? 'lessons/*.frag' : 'lessons/**/*.frag', {
  cwd: SHADERS,
}).sort();

const AGREES = /^GPU agrees: /;
const EXCEPTIONS: Record<string, RegExp> = {
  // Its ribs are a cosine, which SwiftShader computes roughly, and a normal magnifies the error.
  'lessons/march/displaced.frag': /^GPU differs at line \d+ of march\.glsl: .*low precision/,
  // A ray through six octaves of noise takes more steps than a figure compares unasked.
  'lessons/march/terrain.frag': /^GPU agrees so far: The first \d{3,} steps agree/,
};

const { show } = await useFigures(
  Object.fromEntries(FILES.map((path) => [path, readFileSync(join(SHADERS, path))])),
);

/** Runs in the page. It gives nothing while the GPU is being asked. */
function verdictInBar(): string | undefined {
  const bar = document.querySelector('frag-scope')?.shadowRoot?.querySelector('[part="bar"]');
  const verdict = [...(bar?.querySelectorAll('button') ?? [])].find(({ textContent }) =>
    /^GPU|^Check the GPU/.test(textContent),
  );
  return verdict && `${verdict.textContent}: ${verdict.title}`;
}

test('every lesson reads “GPU agrees”', async (t) => {
  assert.ok(LESSONS.length >= 5);
  const figure = await show(
    t,
    '<frag-scope src="disc.frag" size="32 20" pixel="0.52 0.51" paused lines="1" controls="none"></frag-scope>',
    { viewport: { width: 500, height: 400 } },
  );
  const unexpected: string[] = [];
  for (const path of LESSONS) {
    await figure.host.evaluate((host, path) => host.setAttribute('src', path), path);
    // Where no code runs there is nothing to disagree about.
    const steps = await figure.run(async (host) => {
      await host.ready;
      return host.probe(host.pixel.x, host.pixel.y).steps;
    });
    assert.ok(steps.length > 0, path);
    const found = await figure.page.waitForFunction(verdictInBar, null, { polling: 20 });
    const said = `${await found.jsonValue()}`;
    if (!(EXCEPTIONS[path] ?? AGREES).test(said)) unexpected.push(`${path}: ${said}`);
  }
  assert.deepEqual(unexpected, []);
});
