// What a figure shows is its own picture, whole, at its own moment.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { FigureOnPage, useFigures } from './figure_page.ts';
import { eventually } from './harness.ts';

const image = (body: string) => `void mainImage(out vec4 color, vec2 p) {\n${body}\n}`;
const inline = (text: string, attributes = '') =>
  `<frag-scope layout="picture" ${attributes}><script type="x-shader/x-fragment">${text}</script></frag-scope>`;

const { server, show } = await useFigures();

/** While `stalled` is set, the GPU never seems to finish a slice. */
function stallable(): void {
  const { clientWaitSync } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.clientWaitSync = function (...args) {
    return 'stalled' in globalThis ? this.TIMEOUT_EXPIRED : clientWaitSync.apply(this, args);
  };
}

test('a slow picture shows nothing of another figure, and a pinned one keeps its size', async (t) => {
  const red = await show(
    t,
    inline(image('color = vec4(1.0, 0.0, fract(iTime), 1.0);'), 'aspect="4"') + '<div></div>',
    { before: stallable, viewport: { width: 600, height: 550 } },
  );
  const { page } = red;
  // Its loop is counted, and long enough for the frame to be drawn in slices.
  const slow = image(`float sum = 0.0;
    for (int i = 0; i < 1000; i++) if (p.x < 0.0) sum += sin(sum);
    color = vec4(sum, 1.0, 0.0, 1.0);`);
  await page.evaluate(
    (markup) => {
      Object.assign(globalThis, { stalled: true });
      document.querySelector('div')?.insertAdjacentHTML('beforeend', markup);
    },
    inline(slow, 'aspect="3"').replace('<script', '<b slot="poster">Poster</b><script'),
  );
  const figure = new FigureOnPage(page, 1);
  await figure.host.locator('.drawn').waitFor();
  await figure.run((element) => element.pin(500, 100));
  assert.deepEqual(await figure.color(0.5, 0.9), [0, 0, 0]);
  // The loupe would show a colour that the pixel does not have.
  const posterAndLoupe = () =>
    Promise.all([page.getByText('Poster').isVisible(), figure.part('loupe').isVisible()]);
  assert.deepEqual(await posterAndLoupe(), [true, false]);

  // The same shader, unpinned and just as slow, tells when resolution would have been dropped.
  const before = await figure.run(({ frameSize, pixel }) => ({ frameSize, pixel }));
  await page.evaluate(
    (markup) => document.querySelector('div')?.insertAdjacentHTML('beforeend', markup),
    inline(slow.replace('1000', '999'), 'aspect="4"'),
  );
  await new FigureOnPage(page, 2).part('notice').filter({ hasText: 'resolution' }).waitFor();
  assert.deepEqual(await figure.run(({ frameSize, pixel }) => ({ frameSize, pixel })), before);
  await page.evaluate('delete globalThis.stalled');
  await eventually(() => figure.color(0.5, 0.9), [0, 255, 0]);
  await eventually(posterAndLoupe, [false, true]);
});

test('a frame larger than the drawing buffer is not cropped', async (t) => {
  const figure = await show(
    t,
    inline(image('color = vec4(step(0.5, p / iResolution.xy), 1.0, 1.0);'), 'size="6000 8"'),
    {
      // Chromium caps the buffer's area, at a size that a software GPU takes long to fill.
      before: () => {
        const { scissor } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.scissor = function (x, y, width, height) {
          const capped = !this.getParameter(this.DRAW_FRAMEBUFFER_BINDING);
          scissor.call(this, x, y, capped ? Math.min(width, 5760 - x) : width, height);
        };
      },
    },
  );
  await eventually(
    async () => [
      await figure.color(0.49, 0.1),
      await figure.color(0.68, 0.9),
      await figure.color(0.999, 0.1),
    ],
    [
      [0, 0, 255],
      [255, 255, 255],
      [255, 0, 255],
    ],
  );
});

test('a shader that a software driver would take long to compile is drawn by the CPU', async (t) => {
  // Inlined, it is 2 to the power of 13 additions.
  let calls = 'float f0(float x) { return x + 1.0; }\n';
  for (let n = 1; n <= 13; n++)
    calls += `float f${n}(float x) { return f${n - 1}(f${n - 1}(x)); }\n`;
  const source = calls + image('color = vec4(f13(floor(p.x)) == floor(p.x) + 8192.0);');
  const figure = await show(t, inline(source, 'size="8 4" aspect="4"'));
  await figure.part('notice').filter({ hasText: 'too long to compile' }).waitFor();
  await eventually(() => figure.color(0.1, 0.1), [255, 255, 255]);
});

test('a long loop is finished, and an endless one is named by the figure and by render', async (t) => {
  const long = await show(
    t,
    inline(
      image(`int count = 0;
      for (int i = 0; i < 70000; i++) count += int(p.x > 0.0);
      color = vec4(count == 70000);`),
      'size="8 4" aspect="4"',
    ) +
      inline(
        image('color = vec4(1.0);\nwhile (p.x > 4.0) color = sin(color + p.xyxy);'),
        'size="8 4" aspect="4" pixel="0 0"',
      ),
  );
  await eventually(() => long.color(0.5, 0.5), [255, 255, 255]);
  const endless = new FigureOnPage(long.page, 1);
  await endless.part('notice').filter({ hasText: 'line 3, the loop may be endless' }).waitFor();
  assert.deepEqual(await endless.color(0.1, 0.5), [255, 255, 255]);
  const [stopped, aborted] = await endless.run(async (element) => {
    const message = (picture: Promise<unknown>) =>
      picture.then(String, (error: Error) => error.message);
    return [
      await message(element.render(8, 4)),
      await message(element.render(8, 4, { signal: AbortSignal.abort(new Error('enough')) })),
    ];
  });
  assert.match(stopped ?? '', /^shader\.frag:3: error: this loop may be endless/);
  assert.equal(aborted, 'enough');
});

test('iFrame follows time, and iDate the wall clock', async (t) => {
  const figure = await show(t, '', { timezoneId: 'Asia/Tokyo' });
  const { page } = figure;
  const add = inline(
    image('vec4 date = iDate;\nint frame = iFrame;\ncolor = date + float(frame);'),
    'time="3600" paused',
  );
  await page.clock.setFixedTime('2026-12-29T23:30:00+09:00');
  await page.evaluate((markup) => document.body.insertAdjacentHTML('beforeend', markup), add);
  await eventually(() => figure.read('date'), [2026, 11, 29, 84600]);
  assert.deepEqual(await figure.read('frame'), [216_000]);
  await page.clock.setFixedTime('2026-12-30T00:00:10+09:00');
  await figure.button('Play').click();
  await eventually(() => figure.read('date'), [2026, 11, 30, 10]);
});

test('figures that cannot load keep what stood in for them, and one retry mends all', async (t) => {
  server.files.set('fragscope.wasm', 503);
  const first = await show(
    t,
    '<frag-scope src="disc.frag" layout="picture" aspect="4"><p>A disc.</p></frag-scope>'.repeat(2),
  ).finally(() => server.files.delete('fragscope.wasm'));
  const second = new FigureOnPage(first.page, 1);
  assert.ok(await second.host.getByText('A disc.').isVisible());
  await first.button('Try again').click();
  await eventually(() => second.color(0.5, 0.5), [0, 102, 255]);
  await second.host.getByText('A disc.').waitFor({ state: 'hidden' });
});
