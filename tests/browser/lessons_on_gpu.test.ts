// The verdict that a reader of each lesson sees in the bar, from the browser's own GPU.

import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import type { FragScope } from '../../web/element/element.ts';
import { useFigures } from './figure_page.ts';
import { ROOT } from './harness.ts';

const SHADERS = join(ROOT, 'shaders');
const FILES = globSync('lessons/**/*.*', { cwd: SHADERS }).sort();
// Other browsers draw with Mesa, on which tests/differential asks the same of every lesson.
const LESSONS = globSync(process.env.FRAGSCOPE_BROWSER ? 'lessons/*.frag' : 'lessons/**/*.frag', {
  cwd: SHADERS,
}).sort();

const AGREES = /^GPU's values: The colour and (all \d+ steps|its step) are within/;
const EXCEPTIONS: Record<string, RegExp> = {
  // Its ribs are a cosine, which SwiftShader computes roughly, and a normal magnifies the error.
  'lessons/march/displaced.frag': /^GPU's values: At line \d+ of march\.glsl, .*low precision/,
  // Six octaves of noise magnify rounding, and make a run that a busy machine may not finish.
  'lessons/march/terrain.frag':
    /^GPU's values(, in part)?: (The first \d{3,} steps agree|The colour and all|At line .*low precision)/,
};

const { show } = await useFigures(
  Object.fromEntries(FILES.map((path) => [path, readFileSync(join(SHADERS, path))])),
);

/** Runs in the page. It gives nothing while the GPU is being asked. */
function verdictInBar(): string | undefined {
  const figure = document.querySelector('frag-scope');
  const verdict = figure?.shadowRoot?.querySelector<HTMLElement>('.verdict:not(.waiting)');
  return verdict ? `${verdict.textContent}: ${verdict.title}` : undefined;
}

test('every lesson shows the GPU’s run, which agrees with the CPU’s', async (t) => {
  assert.ok(LESSONS.length >= 5);
  const figure = await show(
    t,
    '<frag-scope src="disc.frag" size="32 20" pixel="0.52 0.51" paused lines="1" controls="none"></frag-scope>',
    { viewport: { width: 500, height: 400 } },
  );
  await figure.rouse();
  const unexpected: string[] = [];
  for (const path of LESSONS) {
    await figure.host.evaluate((host, path) => {
      host.setAttribute('src', path);
      host.setAttribute('pixel', '0.52 0.51');
    }, path);
    await figure.run((host) => host.ready);
    const tabs = await figure.host.locator('[part="passes"] .names button').allTextContents();
    // The GPU does not record a vertex's run.
    for (const pass of tabs.length > 0 ? tabs.filter((tab) => tab !== 'Vertex') : ['Image']) {
      // Where no code runs there is nothing to disagree about.
      const steps = await figure.host.evaluate(async (host: FragScope, pass) => {
        // By frame 3 the buffers hold something.
        if (host.pass !== pass) Object.assign(host, { pass, frame: 3 });
        await host.ready;
        // A mesh may leave the usual pixel bare.
        for (let x = 0; x < 32 && !host.probe(host.pixel.x, host.pixel.y).covered; x++)
          host.pointAt((x + 0.5) / 32, 0.51);
        return host.probe(host.pixel.x, host.pixel.y).steps;
      }, pass);
      assert.ok(steps.length > 0, path);
      const found = await figure.page.waitForFunction(verdictInBar, null, { polling: 20 });
      const said = `${await found.jsonValue()}`;
      if (!(EXCEPTIONS[path] ?? AGREES).test(said)) unexpected.push(`${path}, ${pass}: ${said}`);
    }
  }
  assert.deepEqual(unexpected, []);
});
