// A picture's histogram, range and channels.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { type FigureOnPage, useFigures } from './figure_page.ts';
import { eventually, onlyChromium, PHONE, type Spot, touchDrag } from './harness.ts';

/** Line 6 is `n`, whose y runs from -1 to 1 across 100 pixels. */
const SLOPE = `#version 300 es
precision highp float;
out vec4 color;
void main() {
  float x = floor(gl_FragCoord.x);
  vec3 n = vec3(0.0, x / 50.0 - 1.0, 1.0);
  bvec2 side = bvec2(x < 50.0, true);
  color = vec4(0.2, 0.4, 0.6, 0.8);
}`;
const { show } = await useFigures({ 'slope.frag': SLOPE });
const figureWith = (attributes: string) =>
  `<frag-scope src="slope.frag" size="101 60" ${attributes}></frag-scope>`;

const stored = (figure: FigureOnPage, name: string) =>
  figure.run((element) => element.state).then((state) => state[name]);

async function spotInChart(figure: FigureOnPage, share: number): Promise<Spot> {
  const box = await figure.part('histogram').locator('.range-chart').boundingBox();
  assert.ok(box);
  return [box.x + share * box.width, box.y + 20];
}

test('a range is dragged, typed and moved by keys, and the picture follows', async (t) => {
  const figure = await show(t, figureWith('line="n"'));
  const { page } = figure;
  // Pixel 30 has y = -0.4, and pixel 60 has 0.2.
  const greenAt = async (x: number) => (await figure.color((x + 0.5) / 101, 0.5))[1];
  await eventually(() => figure.color(60.5 / 101, 0.5), [128, 153, 255]);

  await figure.button('Histogram and channels').click();
  await figure.drag(await spotInChart(figure, 0.01), await spotInChart(figure, 0.5));
  assert.equal(await stored(figure, 'range'), '0 1');
  await eventually(async () => [await greenAt(30), await greenAt(60)], [0, 51]);
  assert.equal(await figure.button('0 to 1').getAttribute('aria-pressed'), 'true');

  const to = figure.host.getByRole('spinbutton', { name: 'To' });
  const retype = async (text: string) => {
    await to.click();
    await page.keyboard.press('Control+A');
    await page.keyboard.type(text);
  };
  await retype('0.25');
  await eventually(() => greenAt(60), 204);
  await retype('-3');
  assert.equal(await to.getAttribute('aria-invalid'), 'true');
  assert.equal(await stored(figure, 'range'), '0 0.25');

  await figure.host.getByRole('slider', { name: 'High end' }).press('Shift+ArrowRight');
  await eventually(() => to.inputValue(), '0.35');
  await figure.button('Auto').click();
  await eventually(() => greenAt(60), 153);
  await page.keyboard.press('Escape');
  assert.ok(await figure.part('histogram').isHidden());
  assert.equal(await figure.run((element) => element.line), 6);
});

test('one channel is drawn alone, is stored, and goes with its line', async (t) => {
  const figure = await show(t, figureWith('line="n" map="grey"'));
  await figure.button('Histogram and channels').click();
  await figure.button('y').click();
  await eventually(() => figure.color(60.5 / 101, 0.5), [153, 153, 153]);
  assert.match(await figure.part('banner').innerText(), /Line 6: n, y alone/);
  assert.equal(await stored(figure, 'channel'), 'y');

  await figure.line(7).click();
  assert.equal(await stored(figure, 'channel'), undefined);
  await figure.button('x').click();
  await eventually(
    async () => /true[^]*false/.test(await figure.part('legend').first().innerText()),
    true,
  );
  assert.ok(await figure.button('Auto').isHidden(), 'booleans have no range');
  await figure.button('Show result').click();
  assert.ok(await figure.part('histogram').isHidden());
});

test('the result has channels too', async (t) => {
  const figure = await show(t, figureWith('channel="a"'));
  await eventually(() => figure.color(0.5, 0.5), [204, 204, 204]);
  assert.match(await figure.part('banner').innerText(), /Result: a alone/);
  await figure.button('Show result').click();
  await eventually(() => figure.color(0.5, 0.5), [41, 82, 122]);

  await figure.button('Edit').click();
  await figure.button('RGB').click();
  await figure.button('R').click();
  await eventually(() => figure.color(0.5, 0.5), [102, 102, 102]);
});

test('a finger drags an end sideways, and scrolls past it', onlyChromium('touch'), async (t) => {
  const figure = await show(t, `${figureWith('line="n"')}<div style="height: 200vh"></div>`, PHONE);
  await figure.button('Histogram and channels').tap();
  await figure.part('histogram').waitFor();
  await touchDrag(figure.page, [await spotInChart(figure, 0.98), await spotInChart(figure, 0.75)]);
  assert.equal(await stored(figure, 'range'), '-1 0.5');
  const [x, y] = await spotInChart(figure, 0.3);
  await touchDrag(figure.page, [
    [x, y],
    [x, y - 120],
  ]);
  assert.equal(await stored(figure, 'range'), '-1 0.5');
});
