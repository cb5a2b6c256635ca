// Finding one's way through a run: following a value, two runs side by side, and watches.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { FragScope } from '../../web/element/element.ts';
import { type FigureOnPage, useFigures } from './figure_page.ts';
import { eventually, PHONE } from './harness.ts';

const { show, server } = await useFigures({
  'hash.frag': `#version 300 es
precision highp float; out vec4 o;
void main() {
  float h = fract(sin(dot(gl_FragCoord.xy, vec2(12.9898, 78.233))) * 43758.5453);
  o = vec4(step(0.65, h), 0.0, 0.0, 1.0);
}`,
  'rings.frag': `#version 300 es
precision highp float; out vec4 o;
float ring(float radius) {
  float gap = abs(gl_FragCoord.x - radius);
  return gap;
}
void main() {
  float far = ring(2.0);
  float near = ring(20.0);
  float best = min(far, near);
  float tile = fract(gl_FragCoord.x / 30.0);
  o = vec4(best / 40.0, tile, 0.0, 1.0);
}`,
});

const RINGS = '<frag-scope src="rings.frag" size="40 20"></frag-scope>';
const line = (figure: FigureOnPage) => figure.run((host) => host.line);
const item = (figure: FigureOnPage, name: RegExp) =>
  figure.part('tool').getByRole('button', { name });
const pin = (figure: FigureOnPage, x: number) =>
  figure.host.evaluate((host: FragScope, x) => host.pin(x, 5), x);

test('a figure at rest offers none of this, and fetches nothing for it', async (t) => {
  server.requests.length = 0;
  const figure = await show(t, RINGS);
  await figure.button("CPU's values").waitFor();
  for (const name of ['Follow', 'Compare', 'Changes', 'Watch'])
    assert.equal(await figure.button(name).count(), 0, name);
  assert.deepEqual(
    server.requests.filter((path) => path.startsWith('fragscope')),
    ['fragscope.js', 'fragscope.wasm'],
  );
});

test('a value is followed into the call that made it, and back', async (t) => {
  const figure = await show(t, RINGS);
  assert.deepEqual(await figure.numbers(4), [18.5]);
  await figure.line(10).locator('.gutter').click();
  await figure.button('Follow').click();
  await item(figure, /^near = 0\.5/).click();
  await item(figure, /^ring\(20\.0\)/).click();
  assert.equal(await line(figure), 5);
  assert.deepEqual(await figure.numbers(4), [0.5]);
  await figure.button('Back').click();
  assert.equal(await line(figure), 9);
  await figure.button('Close').click();
  assert.deepEqual(await figure.numbers(4), [18.5]);
});

test('Why lists the call that fed the colour, and its path leads there', async (t) => {
  const figure = await show(t, RINGS);
  await figure.button('Why?').click();
  await eventually(() => figure.numbers(4), [0.5]);
  await item(figure, /tile · line 11/).click();
  assert.equal(await line(figure), 11);
});

test('two pixels stand side by side, and lead to the jump between them', async (t) => {
  const figure = await show(t, RINGS);
  await pin(figure, 29);
  await figure.button('Compare').click();
  await figure.page.mouse.click(...(await figure.spot(30.5 / 40, 5.5 / 20)));
  await eventually(() => figure.numbers(9), [10.5, 9.5]);
  await item(figure, /^Jump at line 11/).click();
  assert.equal(await line(figure), 11);

  const state = await figure.run((host) => host.state);
  const linked = await show(t, RINGS);
  await linked.host.evaluate((host: FragScope, state) => (host.state = state), state);
  await eventually(() => linked.numbers(9), [10.5, 9.5]);
  await linked.button('Close').click();
  assert.deepEqual(await linked.numbers(9), [10.5]);
});

test('a kept version shows what an edit changes', async (t) => {
  const figure = await show(t, RINGS);
  await figure.button('Edit').click();
  await figure.button('Changes').click();
  await figure.run((host) => (host.source = host.source.replace('ring(20.0)', 'ring(21.5)')));
  await item(figure, /^First change at line 4: gap = 1, against 0\.5/).waitFor();
  await figure
    .part('tool')
    .getByText(/changed at \d+ tinted pixels/)
    .waitFor();
});

test('the tint of a change is where the drawn picture changed, under a sine hash too', async (t) => {
  const figure = await show(
    t,
    '<frag-scope src="hash.frag" size="40 20" tool="changes"></frag-scope>',
  );
  const reds = () =>
    figure.part('picture').evaluate((picture: HTMLCanvasElement) => {
      const copy = new OffscreenCanvas(40, 20).getContext('2d');
      copy?.drawImage(picture, 0, 0);
      return [...(copy?.getImageData(0, 0, 40, 20).data ?? [])].filter((_, i) => i % 4 === 0);
    });
  const lit = (await reds()).map((red) => red > 0);
  await figure.run((host) => (host.source = host.source.replace('0.65', '2.0')));
  await figure
    .part('tool')
    .getByText(`changed at ${lit.filter(Boolean).length} tinted`)
    .waitFor();
  const tinted = await figure.host.locator('canvas.tint').evaluate((tint: HTMLCanvasElement) => {
    const { data = [] } = tint.getContext('2d')?.getImageData(0, 0, 40, 20) ?? {};
    return [...data].filter((_, i) => i % 4 === 3).map((alpha) => alpha > 0);
  });
  assert.deepEqual(tinted, lit);
});

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`a watch has a value and a thumbnail, and finds pixels, on a ${device}`, async (t) => {
    const figure = await show(t, RINGS, options);
    await figure.line(10).locator('.gutter').click();
    if (!(await figure.button('Watch').isVisible())) await figure.button('More').last().click();
    await figure.button('Watch').click();
    const watch = figure.part('watch');
    const field = watch.getByLabel('Expression');
    assert.equal(await field.inputValue(), 'best');
    const enter = async (text: string) => {
      await field.fill(text);
      await field.press('Enter');
    };
    const answer = async () =>
      (await watch.locator('.answer').innerText()).replace(/\s+/g, ' ').trim();

    await enter('far - near');
    await eventually(answer, '18.000');
    await enter('tile');
    assert.match(await answer(), /tile/);
    assert.equal(await field.getAttribute('aria-invalid'), 'true');
    await enter('near < 1.0 && gl_FragCoord.y < 2.0');
    await eventually(async () => /true at 4 pixels/.test(await answer()), true);
    const levels = await watch.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
      const bottom = canvas.getContext('2d')?.getImageData(0, canvas.height - 1, 40, 1).data;
      return [19, 21].map((x) => bottom?.[4 * x] ?? NaN);
    });
    assert.ok((levels[0] ?? NaN) > (levels[1] ?? NaN) + 100, `${levels}`);

    await figure.button('Find').click();
    assert.deepEqual(await figure.run((host) => host.pixel), { x: 20, y: 1 });
    await figure.run((host) => (host.source = host.source.replace('void main', '\nvoid main')));
    await eventually(() => watch.getByLabel('Line').inputValue(), '11');
    assert.equal(
      await figure.run((host) => host.state.watch),
      '11:near < 1.0 && gl_FragCoord.y < 2.0',
    );

    await figure.button('Remove this watch').click();
    assert.equal(await watch.count(), 0);
  });
}

test('an author’s watch is there from the start, and its text stays text', async (t) => {
  const figure = await show(t, RINGS.replace('size', 'watch="8:far * 2.0; 8:<b>x</b>" size'));
  await eventually(
    async () => (await figure.part('watch').first().locator('.cell').innerText()).trim(),
    '37.000',
  );
  assert.equal(await figure.part('watches').locator('b').count(), 0);
  assert.equal(await figure.part('watches').locator('.flaw').count(), 1);
});
