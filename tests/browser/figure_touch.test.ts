// The figure on a phone, under real fingers.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { type FigureOnPage, useFigures } from './figure_page.ts';
import { assertNear, eventually, PHONE, type Spot, touchDrag } from './harness.ts';

const { show } = await useFigures();
const DISC =
  '<frag-scope src="disc.frag" pixel="0.2 0.7"></frag-scope><div style="height: 2000px"></div>';

async function pixelAt(figure: FigureOnPage, [x, y]: Spot): Promise<number[]> {
  const box = await figure.box();
  return [Math.floor(3 * (x - box.x)), Math.ceil(3 * (box.bottom - y)) - 1];
}

test('the panes stack, a swipe scrolls, the picture stays in view, and controls are 44 px', async (t) => {
  const figure = await show(t, DISC.replace('>', ' line="dist">'), PHONE);
  const { page } = figure;
  assert.ok((await figure.box('code')).top >= (await figure.box('stage')).bottom);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  const sizes = await figure.host
    .locator(':is(button:not(.gutter), input, select, .choosable):visible')
    .evaluateAll((all) =>
      all.map((each) => {
        // A small button takes touches over its larger ::before.
        const [box, reach] = [each.getBoundingClientRect(), getComputedStyle(each, '::before')];
        const side = (name: 'width' | 'height') =>
          Math.max(box[name], parseFloat(reach[name]) || 0);
        return { name: each.outerHTML.slice(0, 90), width: side('width'), height: side('height') };
      }),
    );
  assert.ok(sizes.length > 10);
  assert.deepEqual(
    sizes.filter(({ width, height }) => width < 44 || height < 44),
    [],
  );

  const [x, y] = await figure.spot(0.8, 0.4);
  await touchDrag(page, [
    [x, y],
    [x, y - 150],
  ]);
  await eventually(() => page.evaluate(() => scrollY > 100), true);
  assert.deepEqual(await figure.read('view'), [0, 0, 1]);

  await figure.part('bar').evaluate((bar) => bar.scrollIntoView({ block: 'end' }));
  await eventually(async () => (await figure.box('stage')).top, 0);
  assert.ok((await figure.box('controls')).top > (await figure.box('stage')).bottom);
});

test('a tap always probes, and only the cross leaves a line’s picture', async (t) => {
  const figure = await show(t, DISC, PHONE);
  await figure.line(13).tap();
  for (const spot of [await figure.spot(0.8, 0.6), await figure.spot(0.5, 0.5)]) {
    await figure.page.touchscreen.tap(...spot);
    assertNear(await figure.numbers(11), await pixelAt(figure, spot), 1);
    assert.equal(await figure.run(({ line }) => line), 13);
  }
  await figure.button('Show result').tap();
  await eventually(() => figure.color(0.5, 0.5), [0, 102, 255]);
});

test('the crosshair is dragged clear of the finger, a point follows one, and two zoom', async (t) => {
  const figure = await show(t, DISC, PHONE);
  const { page } = figure;
  const { x, y } = await figure.box('crosshair');
  const [column = 0, row = 0] = await figure.numbers(11);
  await touchDrag(page, [
    [x, y + 46],
    [x + 20, y + 106],
  ]);
  assertNear(await figure.numbers(11), [column + 60, row - 180], 1);
  await touchDrag(page, [
    [x + 20, y + 60],
    [x + 20, y + 20],
  ]);
  assert.ok((await figure.box('crosshair')).y < y + 20 - 40);

  const { height } = await figure.box();
  const [u, v] = await figure.spot(0.5, 0.5);
  await touchDrag(page, [
    [u, v],
    [u, v - 60],
  ]);
  assertNear(await figure.read('center'), [0, 120 / height], 0.002);

  await touchDrag(
    page,
    [
      [u + 60, v + 40],
      [u + 60, v + 10],
    ],
    [
      [u + 60, v + 100],
      [u + 60, v + 130],
    ],
  );
  assertNear((await figure.read('view')).slice(2), [2], 0.01);
  assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport?.scale]), [0, 1]);
});
