// What phones will do, and what a texture read blends, in a figure.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { useFigures } from './figure_page.ts';
import { assertNear, eventually, PHONE, ROOT } from './harness.ts';

const HALF_CASES = ['operands.frag', 'stores.frag'];

const { show } = await useFigures({
  ...Object.fromEntries(
    HALF_CASES.map((name) => [name, readFileSync(join(ROOT, 'tests/gpu/half', name))]),
  ),
  'pulse.frag': `precision mediump float;
uniform float time;
void main() {
  float phase = fract(time);
  gl_FragColor = vec4(phase, 0.0, 0.0, 1.0);
}`,
  'seam.frag': `#pragma fragscope channel 0 checker mipmap repeat
void mainImage(out vec4 color, in vec2 pixel) {
  vec2 tile = fract(pixel / 33.0);
  color = texture(iChannel0, tile);
}`,
});

const PULSE = '<frag-scope src="pulse.frag" time="3000.5" paused></frag-scope>';

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`on a ${device}, the half-precision mark leads to 16 bits and back`, async (t) => {
    const figure = await show(t, PULSE, options);
    const remark = figure.line(4).locator('[part="remark"]');
    assert.match((await remark.textContent()) ?? '', /phase is 0\.5 in 32 bits, but 0 in/);
    assertNear(await figure.color(0.5, 0.5), [128, 0, 0], 1);
    assert.equal(await figure.part('notice').count(), 0);

    await figure.button('Show in 16 bits').click();
    await eventually(() => figure.numbers(4), [0]);
    await eventually(() => figure.color(0.5, 0.5), [0, 0, 0]);
    assert.match((await figure.part('notice').textContent()) ?? '', /16 bits, as on phones/);
    assert.equal(await figure.run((element) => element.state.half), '');

    await figure.button('Back to 32 bits').click();
    await eventually(() => figure.numbers(4), [0.5]);
    assert.equal(await figure.part('notice').count(), 0);
  });
}

test('with no code in sight, the bar makes the offer', async (t) => {
  const figure = await show(t, PULSE.replace('paused', 'paused layout="picture"'));
  await figure.button('Show in 16 bits').click();
  await eventually(() => figure.color(0.5, 0.5), [0, 0, 0]);
});

for (const name of HALF_CASES) {
  test(`WebGL rounds ${name} as the CPU does`, async (t) => {
    const figure = await show(
      t,
      `<frag-scope src="${name}" half size="8 8" pixel="0.4 0.3"></frag-scope>`,
    );
    const verdict = figure.button("GPU's values");
    assert.match((await verdict.getAttribute('title')) ?? '', /^The colour and all \d+ steps/);
    assert.equal(await figure.part('notice').count(), 1);
  });
}

test('a seam is marked, and Texels shows what was read across it', async (t) => {
  const figure = await show(
    t,
    '<frag-scope src="seam.frag" size="64 64" pixel="0.51 0.09" pinned line="4"></frag-scope>',
  );
  const remark = figure.line(4).locator('[part="remark"]');
  assert.match((await remark.textContent()) ?? '', /jumps at the fract on line 3/);
  await figure.line(4).getByRole('button', { name: 'More' }).click();
  await figure.button('Texels').click();
  // The step is 32/33 of 256 texels, whose logarithm is 7.956.
  await eventually(
    () => figure.part('tool').locator('.texels p').allTextContents(),
    ['Level 7, 2×2', 'Level 8, 1×1'],
  );
  const weights = await figure.part('tool').locator('.texels span').allTextContents();
  const coarser = weights.slice(4).reduce((sum, weight) => sum + parseFloat(weight), 0);
  assertNear([coarser], [95.6], 0.2);
});
