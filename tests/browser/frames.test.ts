// Figures with buffers: their passes, their frames, and a value followed back through both.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { seriousFindings } from './accessibility.ts';
import { type FigureOnPage, useFigures, withoutDeferredPart } from './figure_page.ts';
import { eventually, frames, onlyChromium, PHONE, touchDrag } from './harness.ts';

const { server, show } = await useFigures();

const STROKES = '0 down 20 30; 12 move 60 34; 25 up; 30 press K; 35 release K';
const painted = (more = '') =>
  `<frag-scope src="paint.frag" size="96 64" frame="40" input="${STROKES}" paused ${more}></frag-scope>`;
const SPREAD = '<frag-scope src="spread.frag" size="48 32" frame="20" paused></frag-scope>';

const pixels = (figure: FigureOnPage) =>
  figure.part('picture').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
const notice = (figure: FigureOnPage, text: string) =>
  figure.part('notice').filter({ hasText: text });
const placeOf = (figure: FigureOnPage) =>
  figure.run(({ pass, frame, pixel }) => [pass, frame, pixel.x, pixel.y]);

function goTo(figure: FigureOnPage, frame: number): Promise<void> {
  return figure.host.evaluate((element: HTMLElementTagNameMap['frag-scope'], to) => {
    element.frame = to;
    return element.ready;
  }, frame);
}

/** Frames 0 to 40 are 41, K was down in five of them, and the mouse passed over the first spot. */
async function assertPainted(figure: FigureOnPage): Promise<void> {
  assert.deepEqual(await figure.color(20.5 / 96, 30.5 / 64), [255, 41, 5]);
  assert.deepEqual(await figure.color(0.9, 0.9), [0, 41, 5]);
  assert.deepEqual(await figure.read('kept'), [0, 41, 5, 1]);
}

/** What spread_buffer.frag leaves in a pixel after frame 20, in a row that its NaN is not in. */
function heatAt(x: number, y: number): number {
  let row = new Array<number>(x + 1).fill(0);
  for (let frame = 0; frame <= 20; frame++) {
    row = row.map((own, column, last) => {
      const gap = Math.hypot(column - 10, y - 20, frame - 5);
      return 0.45 * (own + (last[column - 1] ?? own)) + (0.05 * Math.sin(gap)) / gap;
    });
  }
  return row[x] ?? NaN;
}

test('a figure fetches what its buffers need by itself, and `ready` waits for the frame', async (t) => {
  const figure = await show(t, SPREAD);
  const [heat = NaN] = await figure.read('heat');
  assert.ok(Math.abs(heat - heatAt(24, 16)) < 1e-5, `${heat}`);
  const drawn = await figure.run(async (element) => [...(await element.render(4, 4)).rgba]);
  assert.deepEqual(drawn.slice(0, 4), [Math.max(0, Math.round(255 * heatAt(0, 3))), 51, 102, 255]);
  assert.equal(await figure.part('notice').count(), 0);
});

test('without that script, it says so', async (t) => {
  withoutDeferredPart(t, server);
  const figure = await show(t, SPREAD);
  assert.match(await figure.part('notice').innerText(), /cannot be drawn.*fragscope-diagrams\.js/);
  await assert.rejects(
    figure.run((element) => element.render(4, 4)),
    /fragscope-diagrams\.js/,
  );
});

test('scrubbing back gives the same pixels, with the mouse and the keys that were recorded', async (t) => {
  const figure = await show(t, '<frag-scope src="paint.frag" size="96 64" paused></frag-scope>');
  const { page } = figure;
  // A stroke that only moved the probe brings the offer.
  assert.equal(await figure.button('Give the shader the mouse').isVisible(), false);
  await figure.drag(await figure.spot(0.2, 0.5), await figure.spot(0.6, 0.5));
  await figure.button('Give the shader the mouse').click();
  await figure.run((element) => (element.playing = true));
  await page.mouse.move(...(await figure.spot(0.3, 0.7)));
  await page.mouse.down();
  await page.keyboard.down('k');
  await frames(page, 6);
  await page.mouse.up();
  // Leaving the picture lets the key go.
  await figure.button('Pause').focus();
  await frames(page, 6);
  await page.keyboard.up('k');
  await figure.button('Pause').click();
  const end = (await figure.run((element) => element.frame)) + 2;
  await goTo(figure, end);
  const before = await pixels(figure);
  const [red, count, held = 0] = await figure.color(0.3, 0.7);
  assert.deepEqual([red, count], [255, end + 1]);
  assert.ok(held > 0);
  await goTo(figure, end + 5);
  assert.deepEqual(await figure.color(0.3, 0.7), [255, end + 6, held]);

  await figure.host.getByRole('slider', { name: 'Frame' }).fill('0');
  await eventually(() => figure.color(0.3, 0.7), [0, 1, 0]);
  await figure.host.getByRole('spinbutton', { name: 'Go to frame' }).fill(`${end + 1}`);
  await page.keyboard.press('Enter');
  await figure.button('Previous frame').click();
  await figure.run((element) => element.ready);
  assert.equal(await pixels(figure), before);

  await figure.button('Restart').click();
  await goTo(figure, end);
  assert.deepEqual(await figure.color(0.3, 0.7), [0, end + 1, 0]);
});

test('an edit keeps the buffers and says so, and Run again runs them all', async (t) => {
  const figure = await show(t, painted('pass="Buffer A"'));
  await figure.button('Edit').click();
  await figure.host.locator('.cm-line', { hasText: 'float count' }).click();
  await figure.page.keyboard.press('End');
  await figure.page.keyboard.insertText(' count += 1.0;');
  await notice(figure, 'The frames before 40 came from other text').waitFor();
  await eventually(() => figure.read('count'), [42]);
  const slider = figure.host.getByRole('slider', { name: 'Frame' });
  assert.equal(await slider.getAttribute('min'), '40');
  await slider.focus();
  await figure.host.getByText('History reaches back to frame 40').waitFor();
  await figure.button('Run again').click();
  await eventually(() => figure.read('count'), [82]);

  // The original has none of that version's frames.
  await figure.button('Restore the original').click();
  await eventually(() => figure.read('count'), [41]);
  assert.equal(await notice(figure, 'other text').count(), 0);
});

test('resizing, leaving the page and a stored state all keep the picture', async (t) => {
  const figure = await show(
    t,
    `<frag-scope src="paint.frag" layout="picture" style="width: 120px" frame="40" input="${STROKES}" paused></frag-scope>`,
  );
  const before = await pixels(figure);
  await figure.run((element) => (element.style.width = '400px'));
  await frames(figure.page, 4);
  assert.equal(await pixels(figure), before);

  await figure.run(async (element) => {
    element.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(element);
    await element.ready;
  });
  assert.equal(await pixels(figure), before);

  await figure.run(async (element) => {
    const { state } = element;
    element.restart();
    await element.ready;
    element.state = state;
    await element.ready;
  });
  assert.equal(await pixels(figure), before);
  assert.equal(await figure.part('notice').count(), 0);
});

test('`ready` waits for the picture too, however soon the frame is reached', async (t) => {
  const figure = await show(t, painted());
  const counts = await figure.run(async (element) => {
    const canvas = element.shadowRoot?.querySelector<HTMLCanvasElement>('[part="picture"]');
    const greens = [];
    for (let frame = 41; frame <= 48; frame++) {
      element.frame = frame;
      await element.ready;
      greens.push(canvas?.getContext('2d')?.getImageData(canvas.width - 4, 4, 1, 1).data[1]);
    }
    return greens;
  });
  assert.deepEqual(counts, [42, 43, 44, 45, 46, 47, 48, 49]);
});

test('a lost context is told of, and the frames come back the same', async (t) => {
  const figure = await show(t, painted(), {
    before: () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, ...args: never) {
        const context = Reflect.apply(getContext, this, args) as never;
        const gl = context as WebGL2RenderingContext;
        if (args[0] === 'webgl2')
          Object.assign(window, { loser: gl.getExtension('WEBGL_lose_context') });
        return context;
      };
    },
  });
  await assertPainted(figure);
  for (const event of ['loseContext', 'restoreContext']) {
    await figure.page.evaluate(`loser.${event}()`);
    await notice(figure, 'The browser took the GPU away').waitFor();
    await frames(figure.page, 4);
    await goTo(figure, 39);
    await goTo(figure, 40);
    await assertPainted(figure);
  }
});

test('with no float targets, the CPU draws the same buffers', async (t) => {
  const figure = await show(t, painted(), {
    before: () => {
      const gl = WebGL2RenderingContext.prototype;
      const { getExtension, getSupportedExtensions } = gl;
      const has = (name: string) => !name.includes('color_buffer');
      gl.getExtension = function (this: WebGL2RenderingContext, name: string) {
        return has(name) ? (Reflect.apply(getExtension, this, [name]) as never) : null;
      };
      gl.getSupportedExtensions = function () {
        return getSupportedExtensions.call(this)?.filter(has) ?? null;
      };
    },
  });
  await notice(figure, 'The CPU draws Buffer A').waitFor();
  await assertPainted(figure);
});

test('one press goes to where a NaN was born, and Back returns', async (t) => {
  const figure = await show(t, SPREAD.replace('paused', 'paused fold lines="1-5"'));
  const born = figure.button('Where was this NaN born?');
  assert.equal(await born.isVisible(), false);
  await figure.run((element) => element.pin(18, 20));
  await born.click();
  await eventually(() => placeOf(figure), ['Buffer A', 5, 10, 20]);
  await eventually(() => figure.run((element) => element.line), 9);
  assert.match(await figure.line(9).innerText(), /sin\(gap\) \/ gap/);
  assert.deepEqual(await seriousFindings(figure.page), []);
  await figure.button('Back').click();
  await eventually(() => placeOf(figure), ['Image', 20, 18, 20]);
});

test('Why carries on into the buffer, and Over frames plots its pixel', async (t) => {
  const figure = await show(t, painted('marks="in pixel; point pixel" pinned'));
  await figure.part('mark').first().waitFor({ state: 'attached' });
  await figure.button('Why?').click();
  await figure
    .part('tool')
    .getByRole('button', { name: /Buffer A, frame 40/ })
    .click();
  await eventually(() => placeOf(figure), ['Buffer A', 40, 48, 32]);
  // The author's marks are of Image's names, which mean nothing here.
  assert.equal(await figure.part('mark').count(), 0);
  await figure.button('Over frames').click();
  await figure.part('tool').getByText('frame 0', { exact: true }).waitFor();
  // The mouse missed this pixel, so its red never moves and has no lowest.
  await figure.button('Lowest b, 0, in frame 0').click();
  await eventually(() => figure.read('count'), [1]);
  await figure.button('Image').click();
  await figure.part('mark').first().waitFor({ state: 'attached' });
});

test('going far shows its progress, and can be cancelled from the keyboard', async (t) => {
  const figure = await show(t, painted());
  await figure.host.getByRole('spinbutton', { name: 'Go to frame' }).fill('900000');
  await figure.page.keyboard.press('Enter');
  await figure
    .part('seek')
    .getByText(/Running frame \d+ of 900000/)
    .waitFor();
  await figure.page.keyboard.press('Tab');
  await figure.page.keyboard.press('Enter');
  const frame = await figure.run((element) => element.ready.then(() => element.frame));
  assert.ok(frame >= 40 && frame < 900000, `${frame}`);
  assert.deepEqual(await figure.read('kept'), [0, frame + 1, 5, 1]);
  await figure.part('seek').waitFor({ state: 'hidden' });
  assert.ok(await figure.button('Play').evaluate((play) => play.matches(':focus')));
});

test('a script picks the pass, and is told of one that the shader lacks', async (t) => {
  const figure = await show(t, painted());
  await figure.run((element) => ((element.pass = 'Buffer A'), element.ready));
  assert.deepEqual(await figure.read('last'), [0, 40, 5, 1]);
  assert.deepEqual(await figure.color(0.9, 0.9), [0, 255, 255]);
  await figure.button('Keep Image on show').click();
  await eventually(() => figure.color(0.9, 0.9), [0, 41, 5]);
  await assert.rejects(
    figure.run((element) => (element.pass = 'Buffer C')),
    /RangeError: the shader has no pass `Buffer C`/,
  );
});

test(
  'a tap offers Over frames, and a swipe does not',
  onlyChromium('it sends touches'),
  async (t) => {
    const figure = await show(t, painted(''), { ...PHONE, deviceScaleFactor: 1 });
    await touchDrag(figure.page, [await figure.spot(0.5, 0.2), await figure.spot(0.5, 0.8)]);
    assert.equal(await figure.button('Over frames').isVisible(), false);
    await figure.part('picture').tap();
    await figure.button('Over frames').tap();
    await figure.host.locator('.over-frames').waitFor();
  },
);

test('a finger draws and steps on a phone', onlyChromium('it sends touches'), async (t) => {
  const figure = await show(t, painted('drag="mouse"'), { ...PHONE, deviceScaleFactor: 1 });
  await figure.host.getByText('This shader reads a keyboard').waitFor();
  await figure.button('Play').tap();
  await touchDrag(figure.page, [await figure.spot(0.8, 0.8), await figure.spot(0.82, 0.8)]);
  await figure.button('Pause').tap();
  await figure.button('Next frame').tap();
  await eventually(async () => (await figure.color(0.81, 0.8))[0], 255);
  const row = await figure.part('frames').evaluate((each) => each.scrollWidth - each.clientWidth);
  assert.equal(row, 0);
  assert.deepEqual(await seriousFindings(figure.page), []);
});
