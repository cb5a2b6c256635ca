// The figure under a mouse and a keyboard. Expected numbers are worked out here, from disc.frag.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { type FigureOnPage, useFigures } from './figure_page.ts';
import { assertNear, eventually, frames, onlyChromium, type Spot } from './harness.ts';

const { show } = await useFigures();
const fractional = await useFigures(
  {},
  '--force-device-scale-factor=1.25',
  '--window-size=900,640',
);
const DISC = '<frag-scope src="disc.frag"></frag-scope><div style="height: 2000px"></div>';
const [INSIDE, OUTSIDE] = [
  [0, 102, 255],
  [255, 204, 51],
];

/** disc.frag's `p` under a spot, with one shader pixel to a CSS pixel and no pan or zoom. */
async function planeAt(figure: FigureOnPage, [x, y]: Spot): Promise<Spot> {
  const box = await figure.box();
  const centre = [Math.floor(x - box.x) + 0.5, box.height - Math.floor(y - box.y) - 0.5] as const;
  return [(2 * centre[0] - box.width) / box.height, (2 * centre[1] - box.height) / box.height];
}

test('pointing shows every line’s value, and nothing else moves', async (t) => {
  const figure = await show(t, DISC.replace('>', ' pixel="0.25 0.75">'));
  const { width, height } = await figure.box();
  assert.deepEqual(await figure.numbers(11), [Math.floor(width / 4), Math.floor(0.75 * height)]);
  assert.deepEqual(await figure.numbers(3), [width, height]);
  assert.deepEqual(await figure.numbers(4), [0.5]);
  const layout = () =>
    figure.host
      .locator('[part="line"], .cell')
      .evaluateAll((all) => all.map((each) => JSON.stringify(each.getBoundingClientRect())));
  const before = await layout();

  for (const [u, v] of [
    [0.55, 0.45],
    [0.9, 0.7],
  ] as const) {
    await figure.pointAt(u, v);
    const p = await planeAt(figure, await figure.spot(u, v));
    const dist = Math.hypot(...p) - 0.5;
    assertNear(await figure.numbers(12), p, 0.0006);
    assertNear(await figure.numbers(13), [dist], 0.0006);
    assert.equal(await figure.text(15), `${dist < 0}`);
    assert.equal((await figure.text(17)) === 'not run', dist > 0);
    assert.equal(
      await figure.line(17).evaluate((line) => line.classList.contains('not-run')),
      dist > 0,
    );
    assertNear(
      (await figure.numbers(19)).map((tiny) => tiny * 1e9),
      [dist],
      0.1,
    );
    assert.notEqual((await figure.numbers(19))[0], 0);
    assert.deepEqual(await figure.color(u, v), dist < 0 ? INSIDE : OUTSIDE);
    assert.deepEqual(await layout(), before);

    const crosshair = await figure.box('crosshair');
    assertNear([crosshair.x, crosshair.y], await figure.spot(u, v), 1);
    const middleOfLoupe = (canvas: HTMLCanvasElement) => [
      ...(canvas.getContext('2d')?.getImageData(4, 4, 1, 1).data.slice(0, 3) ?? []),
    ];
    assert.deepEqual(
      await figure.part('loupe').locator('canvas').evaluate(middleOfLoupe),
      dist < 0 ? INSIDE : OUTSIDE,
    );
  }
  assert.equal(await figure.line(14).locator('.swatch').count(), 1);
  assert.equal(await figure.line(12).locator('.swatch').count(), 0);

  const inSameFrame = figure.host.evaluate(
    (host) =>
      new Promise<string>((resolve) => {
        const value = host.shadowRoot?.querySelector('[data-line="11"] [part="value"]');
        addEventListener(
          'pointermove',
          () => requestAnimationFrame(() => resolve(value?.textContent ?? '')),
          { capture: true, once: true },
        );
      }),
  );
  await frames(figure.page);
  const { x, y } = await figure.box();
  await figure.page.mouse.move(x + 100, y + height - 51);
  assert.deepEqual((await inSameFrame).trim().split(/\s+/).map(Number), [100, 50]);
});

// Emulation lays a page out in CSS pixels, which at 1.25 no real screen does.
const screens = [
  ...[1, 2, 3].map((ratio) => ({
    ratio,
    show,
    options: { deviceScaleFactor: ratio, viewport: { width: 900, height: 440 } },
  })),
  { ratio: 1.25, show: fractional.show, options: { viewport: null } },
];
for (const { ratio, show, options } of screens) {
  test(
    `the probed pixel is the one under the pointer at a ratio of ${ratio}, and after a resize`,
    Number.isInteger(ratio) ? {} : onlyChromium('the ratio is set by a flag'),
    async (t) => {
      const figure = await show(
        t,
        '<frag-scope src="address.frag" style="margin: 3.3px 5.7px"></frag-scope>',
        options,
      );
      for (const width of [860, 433.4]) {
        await figure.host.evaluate((host, width) => (host.style.width = `${width}px`), width);
        await frames(figure.page);
        await eventually(async () => {
          const box = await figure.box();
          const pixels = await figure
            .part('picture')
            .evaluate(({ width, height }: HTMLCanvasElement) => [width, height]);
          return [box.width, box.height].map(
            (side, axis) => Math.abs(side * ratio - (pixels[axis] ?? 0)) < 0.1,
          );
        }, [true, true]);
        for (const [u, v] of [
          [0.08, 0.13],
          [0.71, 0.87],
        ] as const) {
          await figure.pointAt(u, v);
          const [red = 0, green = 0, blue = 0] = await figure.screenColor(await figure.spot(u, v));
          assert.deepEqual(await figure.numbers(3), [
            red + 256 * (blue >> 4),
            green + 256 * (blue & 15),
          ]);
        }
      }
    },
  );
}

test('clicking a line shows its picture, with a legend, until Escape or a click', async (t) => {
  const figure = await show(t, DISC);
  const { page } = figure;
  const legendTexts = () => figure.part('legend').first().locator('.ends span').allTextContents();
  const legendEnds = async () => (await legendTexts()).map(Number);
  const tone = async (u: number) => {
    const [red = 0, green = 0, blue = 0] = await figure.color(u, 0.5);
    return red === green && green === blue ? 'grey' : red > blue ? 'warm' : 'cool';
  };

  await figure.line(13).click();
  // The result is blue and orange too, so only the legend tells that the line's picture has come.
  await eventually(async () => (await legendEnds()).length, 2);
  await eventually(async () => [await tone(0.55), await tone(0.97)], ['cool', 'warm']);
  assert.match(await figure.part('banner').innerText(), /Line 13: dist/);
  const { width, height } = await figure.box();
  assertNear(await legendEnds(), [-0.5, Math.hypot(width / height, 1) - 0.5], 0.2);
  await figure.pointAt(0.8, 0.6);
  assertNear(await figure.numbers(12), await planeAt(figure, await figure.spot(0.8, 0.6)), 0.0006);

  await figure.button('Grey').click();
  await eventually(() => tone(0.97), 'grey');
  const [low, high] = await legendTexts();
  const shade = await figure.color(0.97, 0.5);
  await figure.button('Lock').click();
  await figure.run((element) => element.setUniform('radius', 0.9));
  await eventually(
    async () => ((await figure.color(0.97, 0.5))[0] ?? 0) < (shade[0] ?? 0) - 30,
    true,
  );
  // The values now go below the locked scale.
  await eventually(legendTexts, [`≤ ${low}`, high]);
  await figure.button('Lock').click();
  await eventually(async () => ((await legendEnds())[0] ?? 0) < -0.75, true);
  await figure.button('Reset').click();

  await figure.line(17).click();
  await eventually(
    async () => /not reached/.test(await figure.part('legend').first().innerText()),
    true,
  );
  assert.deepEqual(await figure.color(0.5, 0.5), INSIDE);
  const hatching = await Promise.all(
    [...Array(12).keys()].map((step) => figure.color(0.95 + step / width, 0.5)),
  );
  assert.ok(new Set(hatching.map(String)).size > 1);
  await page.keyboard.press('Escape');
  await eventually(() => figure.color(0.97, 0.5), OUTSIDE);

  await figure.line(15).click();
  await eventually(
    async () => /true[^]*false|false[^]*true/.test(await figure.part('legend').first().innerText()),
    true,
  );
  assert.notDeepEqual(await figure.color(0.5, 0.5), await figure.color(0.97, 0.5));
  await page.mouse.click(...(await figure.spot(0.8, 0.5)));
  await eventually(() => figure.color(0.97, 0.5), OUTSIDE);
  assert.ok(await figure.button('Unpin').isHidden());
});

test('a click pins the pixel and pauses time; pointing never sets the mouse', async (t) => {
  const figure = await show(t, '<frag-scope src="clock.frag"></frag-scope>');
  const { page } = figure;
  await eventually(async () => (await figure.run((element) => element.time)) > 0.05, true);
  await page.mouse.click(...(await figure.spot(0.3, 0.3)));
  const state = () => figure.run(({ pixel, time }) => ({ pixel, time }));
  const pinned = await state();
  await figure.pointAt(0.7, 0.7);
  assert.deepEqual(await state(), pinned);
  assertNear(await figure.numbers(2), [pinned.time], 0.006);
  await eventually(
    async () => Math.abs(((await figure.color(0.5, 0.5))[0] ?? 0) - 255 * (pinned.time % 1)) <= 1,
    true,
  );
  assert.deepEqual(await figure.numbers(3), [0, 0, 0, 0]);

  await page.keyboard.press('Escape');
  await eventually(async () => (await state()).time > pinned.time, true);
  await figure.button('Pause').click();
  assert.equal(await figure.run(({ playing }) => playing), false);

  await figure.button('Drag mouse').click();
  const { x, bottom } = await figure.box();
  await figure.drag([x + 40, bottom - 31], [x + 140, bottom - 91]);
  await eventually(() => figure.numbers(3), [140, 90, -40, -30]);
});

test('sliders, colours, points, pan and zoom change uniforms and compile nothing', async (t) => {
  const figure = await show(t, DISC, {
    before: () => {
      const { linkProgram } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.linkProgram = function (program) {
        document.title += '!';
        linkProgram.call(this, program);
      };
    },
  });
  const { page } = figure;
  // The GPU's own run has programs of its own, which are compiled when a pointer first comes.
  await figure.rouse();
  await page.locator('.verdict:not(.waiting)', { hasText: 'GPU' }).waitFor();
  const compiled = await page.title();
  assert.match(compiled, /!/);
  const { height } = await figure.box();

  await figure.control('radius').press('Home');
  assert.deepEqual(await figure.numbers(4), [0.1]);
  await eventually(() => figure.color(0.5, 0.7), OUTSIDE);
  await figure.control('tint').fill('#ff0033');
  await eventually(() => figure.color(0.5, 0.5), [255, 0, 51]);

  const [x, y] = await figure.spot(0.5, 0.5);
  await figure.drag([x, y], [x + 60, y - 30]);
  assertNear(await figure.read('center'), [120 / height, 60 / height], 1e-5);
  await figure.drag([x - 100, y], [x - 80, y + 50]);
  assertNear(await figure.read('view'), [-40 / height, 100 / height, 1], 1e-5);
  const handle = await figure.box('handle');
  assertNear([handle.x + handle.width / 2, handle.y + handle.height / 2], [x + 80, y + 20], 1);

  const under = await figure.read('p');
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await eventually(async () => ((await figure.read('view'))[2] ?? 0) > 1.2, true);
  assertNear(await figure.read('p'), under, 2 / height);

  await figure.button('Reset').click();
  assert.deepEqual(
    [await figure.read('view'), await figure.read('center'), await figure.read('radius')],
    [[0, 0, 1], [0, 0], [0.5]],
  );
  await eventually(() => figure.color(0.5, 0.7), INSIDE);
  assert.equal(await page.title(), compiled);

  await figure.pointAt(0.5, 0.3);
  await page.mouse.wheel(0, 120);
  await eventually(() => page.evaluate(() => scrollY > 0), true);
  assert.deepEqual(await figure.read('view'), [0, 0, 1]);
});

test('the keyboard moves the probe and the points, and chooses lines', async (t) => {
  const figure = await show(t, DISC);
  const press = async (...keys: string[]) => {
    for (const key of keys) await figure.page.keyboard.press(key);
  };
  const [x = 0, y = 0] = await figure.numbers(11);
  await press('Tab', 'ArrowRight', 'ArrowUp', 'ArrowUp', 'Shift+ArrowLeft');
  assert.deepEqual(await figure.numbers(11), [x - 9, y + 2]);
  await press('Tab', 'Shift+ArrowUp');
  assertNear(await figure.read('center'), [0, 40 / (await figure.box()).height], 1e-5);
  await press('Tab', 'ArrowDown', 'Enter');
  assert.match(await figure.part('banner').innerText(), /Line 4: radius/);
  await press(
    'Escape',
    'ArrowDown',
    'ArrowDown',
    'ArrowDown',
    'ArrowDown',
    'ArrowDown',
    'ArrowDown',
    'Enter',
  );
  assert.equal(await figure.run(({ line }) => line), 13);
  await press('ArrowDown');
  assert.equal(await figure.run(({ line }) => line), 14);
  await press('Escape');
  assert.equal(await figure.run(({ line }) => line), null);
});

test('a shader’s own keys, animation and orbit camera', async (t) => {
  const figure = await show(t, '<frag-scope src="keys.frag"></frag-scope>');
  const { keyboard } = figure.page;
  const blend = async () => (await figure.read('blend'))[0] ?? NaN;
  await eventually(async () => (await blend()) > 0, true);
  await figure.part('picture').focus();
  for (const key of ['3', 'Shift+Digit2', 'g', 'Space']) await keyboard.press(key);
  assert.equal(await figure.control('shapeA').inputValue(), 'star');
  assert.equal(await figure.control('shapeB').inputValue(), 'box');
  assert.deepEqual(
    [await figure.control('glow').isChecked(), await figure.control('automatic').isChecked()],
    [true, false],
  );
  assert.deepEqual(await figure.numbers(13), [4]);
  assert.match(await figure.part('controls').innerText(), /Shape A\s*1–3/);

  await keyboard.down('ArrowLeft');
  await eventually(blend, 0);
  await keyboard.up('ArrowLeft');
  await keyboard.press('Space');
  await keyboard.press('ArrowRight');
  assert.equal(await figure.control('automatic').isChecked(), false);

  const [x, y] = await figure.spot(0.5, 0.5);
  await figure.drag([x, y], [x + 40, y + 20]);
  const [yaw = 0, pitch = 0, distance] = await figure.read('camera');
  assert.ok(yaw < -0.1 && pitch > 0.3 && distance === 4);
});
