// On a phone, a thumb that scrolls past a figure changes nothing, and all of the figure can be seen.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Locator } from 'playwright-core';

import { type FigureOnPage, useFigures } from './figure_page.ts';
import { eventually, frames, PHONE, type Spot, touchDrag } from './harness.ts';

const { show } = await useFigures({
  'busy.frag': `uniform float gain; // @range 0 1 @default 0.1
uniform vec3 eye; // @orbit @default 0 0 3
void mainImage(out vec4 color, vec2 p) {
  float sum = 0.0;
  for (int i = 0; i < 9; i++) sum += gain;
  color = vec4(sum, iTime, eye.x, iMouse.x);
}`,
});
const ROOM_TO_SCROLL = '<div style="height: 2000px"></div>';
const COARSE_PHONE = { ...PHONE, deviceScaleFactor: 1 };

async function spotOn(target: Locator, across: number, down = 0.5): Promise<Spot> {
  const { x, y, width, height } = (await target.boundingBox()) ?? assert.fail(`${target}`);
  return [x + across * width, y + down * height];
}

/** Swipes up, waits for the page to come to rest, and scrolls it back. */
async function scrollFrom({ page }: FigureOnPage, [x, y]: Spot): Promise<void> {
  await page.evaluate(() => {
    const rested = new Promise((done) => addEventListener('scrollend', done, { once: true }));
    Object.assign(globalThis, { rested });
  });
  await touchDrag(page, [
    [x, y],
    [x + 25, y - 100],
  ]);
  await eventually(() => page.evaluate(() => scrollY > 0), true);
  await page.evaluate('rested.then(() => scrollTo(0, 0))');
  await frames(page);
}

test('a scroll from the picture or a slider changes nothing; a tap or a sideways drag does', async (t) => {
  const figure = await show(
    t,
    `<frag-scope src="busy.frag" lines="5" aspect="2" show="gain" paused></frag-scope>${ROOM_TO_SCROLL}`,
    COARSE_PHONE,
  );
  await figure.host.locator('.chip.count').tap();
  const state = () => figure.run((host) => host.state);
  const sliders = [
    figure.control('gain'),
    figure.host.getByRole('slider', { name: 'Time' }),
    figure.host.getByRole('slider', { name: 'Iteration' }),
  ];
  const before = await state();
  // The middle of the picture is where the crosshair starts.
  for (const spot of [await figure.spot(0.5, 0.5), await figure.spot(0.2, 0.2)]) {
    await scrollFrom(figure, spot);
    assert.deepEqual(await state(), before);
  }
  for (const slider of sliders) {
    const value = await slider.inputValue();
    await scrollFrom(figure, await spotOn(slider, 0.5));
    assert.deepEqual([await state(), await slider.inputValue()], [before, value]);
  }

  for (const slider of sliders) {
    const untouched = await state();
    await figure.page.touchscreen.tap(...(await spotOn(slider, 0.5)));
    assert.notDeepEqual(await state(), untouched);
    await touchDrag(figure.page, [await spotOn(slider, 0.5), await spotOn(slider, 1.1)]);
    assert.equal(await slider.inputValue(), await slider.getAttribute('max'));
  }
  assert.deepEqual(await figure.read('gain'), [1]);
  await touchDrag(figure.page, [await figure.spot(0.1, 0.8), await figure.spot(0.4, 0.8)]);
  assert.notEqual((await figure.read('eye'))[0], 0);
});

test('the editor, the listing, a tool and the focus come out from behind the sticky picture', async (t) => {
  const figure = await show(
    t,
    `<header style="height: 60px"></header>
     <frag-scope src="disc.frag" style="--fragscope-sticky-top: 60px"></frag-scope>${ROOM_TO_SCROLL}`,
    COARSE_PHONE,
  );
  const isClear = async (target: Locator) => {
    const { y } = (await target.boundingBox()) ?? assert.fail(`${target}`);
    return y >= (await figure.box('stage')).bottom - 1 && y < 780 - 44;
  };
  const toTheBar = () => figure.part('bar').evaluate((bar) => bar.scrollIntoView({ block: 'end' }));

  await toTheBar();
  await figure.button('Why?').tap();
  await eventually(() => isClear(figure.part('tool')), true);
  await figure.button('Close').tap();

  await toTheBar();
  const hidden = figure.line(11);
  assert.ok(!(await isClear(hidden)));
  await figure
    .line(12)
    .locator('button')
    .evaluate((line) => line.focus({ preventScroll: true }));
  await figure.page.keyboard.press('ArrowUp');
  await eventually(() => isClear(hidden), true);

  await toTheBar();
  await figure.button('Edit').tap();
  await eventually(() => isClear(figure.host.locator('.cm-line').first()), true);
  // A message is on the screen wherever the reader is.
  await figure.host.locator('.cm-line').last().tap();
  await figure.page.keyboard.type(' ');
  await figure.host.locator('[part="version"] b').waitFor();
  await figure.run((host) => host.setUniform('radius', 0.9));
  await toTheBar();
  await figure.button('Reset').tap();
  await eventually(() => isClear(figure.part('notice').filter({ hasText: 'Undo Reset' })), true);
  await figure.page.evaluate(() => scrollTo(0, 0));
  await eventually(() => isClear(figure.part('notice').filter({ hasText: 'Undo Reset' })), true);
  await toTheBar();
  await figure.button('Done').tap();
  await eventually(() => isClear(figure.line(1)), true);
});

test('a figure of any set height leaves the code room, and nothing overlaps', async (t) => {
  const figure = await show(t, '<frag-scope src="keys.frag" paused></frag-scope>', COARSE_PHONE);
  const cases: [src: string, extras: Record<string, string>][] = [
    ['keys.frag', {}],
    ['keys.frag', { tool: 'problems', line: 'nothing' }],
    ['clock.frag', { tool: '', line: 'now' }],
  ];
  for (const [src, extras] of cases) {
    await figure.host.evaluate(
      (host, attributes) =>
        Object.entries(attributes).forEach((each) => host.setAttribute(...each)),
      { src, ...extras },
    );
    await figure.run((host) => host.ready);
    for (const height of [260, 480, 700]) {
      await figure.host.evaluate((host, height) => (host.style.height = `${height}px`), height);
      await frames(figure.page, 3);
      const { host, parts } = await figure.run((host) => {
        host.shadowRoot?.querySelector('.figure')?.scrollTo(0, 0);
        const names = ['stage', 'inputs', 'code', 'tool', 'notice', 'controls', 'bar'];
        const boxes = names.map((name) => ({
          name,
          ...(host.shadowRoot
            ?.querySelector(`[part="${name}"]`)
            ?.getBoundingClientRect()
            .toJSON() as DOMRect),
        }));
        return {
          host: host.getBoundingClientRect().toJSON() as DOMRect,
          parts: boxes.filter((box) => box.height),
        };
      });
      const where = `${src} ${JSON.stringify(extras)} at ${height}: ${JSON.stringify(parts)}`;
      assert.equal(host.height, height);
      assert.ok(
        parts.every((box, index) => box.top >= (parts[index - 1]?.bottom ?? 0) - 0.5),
        where,
      );
      assert.ok(
        parts.some(({ name, height }) => name === 'code' && height >= 140),
        where,
      );
      if (height >= 480 && !extras.tool)
        assert.ok((parts.at(-1)?.bottom ?? NaN) <= host.bottom + 0.5, where);
      await figure.button('Reset').tap({ trial: true });
    }
  }
});

test('a low screen keeps the picture’s `aspect`, and a `max-height` is used in full', async (t) => {
  const figure = await show(t, '<frag-scope src="disc.frag" aspect="1"></frag-scope>', {
    ...COARSE_PHONE,
    viewport: { width: 390, height: 500 },
  });
  const sizes = () => figure.run((host) => ({ ...host.frameSize, figure: host.offsetHeight }));
  assert.deepEqual(await figure.run((host) => host.frameSize), { width: 220, height: 220 });
  await figure.run((host) => (host.style.maxHeight = '700px'));
  await eventually(sizes, { width: 217, height: 217, figure: 700 });
});

test('where the screen cannot be taken, the picture fills the window and goes back', async (t) => {
  const figure = await show(t, '<frag-scope src="disc.frag" edit="open"></frag-scope>', {
    ...COARSE_PHONE,
    before: () => Object.defineProperty(document, 'fullscreenEnabled', { value: false }),
  });
  const inPlace = await figure.part('stage').boundingBox();
  await figure.button('Fill the screen').tap();
  await eventually(() => figure.part('stage').boundingBox(), {
    x: 0,
    y: 0,
    width: 390,
    height: 780,
  });
  await figure.button('Stop filling the screen').tap();
  await eventually(() => figure.part('stage').boundingBox(), inPlace);
});
