// The inspector in a figure, driven as a reader would.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { FragScope } from '../../web/element/element.ts';
import { type FigureOnPage, useFigures } from './figure_page.ts';
import { assertNear, eventually, onlyChromium, PHONE, type Spot } from './harness.ts';

/** Its own lines count from 2. */
const shader = (text: string) => `#version 300 es\nprecision highp float; out vec4 o;${text}`;

const { show } = await useFigures({
  'run.frag': shader(`
#include <sdf2d.glsl>
struct Hit { float dist; mat2 basis; };
void main() {
  vec2 p = gl_FragCoord.xy - 0.5;
  float sum = 0.0;
  for (int i = 0; i < int(p.x); i++) {
    sum += float(i) * 2.0;
  }
  float d = sdCircle(p, 1.0) + sdCircle(2.0 * p, 3.0);
  Hit hit = Hit(d / 3.0, mat2(p, 5.0, 6.0));
  o = vec4(sum / 100.0, hit.dist, 0.0, 1.0);
}`),
  'union.frag': shader(`
void main() {
  float d = 100.0;
${Array.from({ length: 10 }, (_, i) => `  d = min(d, abs(gl_FragCoord.x - ${10 * i + 5}.0));`).join('\n')}
  float gain = 0.1;
  if (gl_FragCoord.y > 1000.0) gain = 0.2;
  o = vec4(vec3(d * gain), 1.0);
}`),
  'hash.frag': shader(`
void main() {
  float x = gl_FragCoord.x * 1.37;
  float noise = fract(sin(x) * 43758.5453);
  if (noise > 0.5) {
    o = vec4(1.0, 0.0, 0.0, 1.0);
  } else {
    o = vec4(0.0, 0.0, 1.0, 1.0);
  }
}`),
  'faint.frag': shader(`
void main() {
  float noise = fract(sin(gl_FragCoord.x * 1.37) * 43758.5453);
  o = vec4(noise / 1000.0, 0.0, 0.0, 1.0);
}`),
  'long.frag': shader(`
void main() {
  float x = fwidth(gl_FragCoord.x);
  for (int i = 0; i < 50000; i++) x = 0.5 * x + 0.25;
  o = vec4(x);
}`),
  'root.frag': shader(`
uniform int rounds;
void main() {
  float root = sqrt(gl_FragCoord.x - 10.75);
  for (int i = 0; i < rounds; i++) root = cos(root);
  o = vec4(root, 0.0, 0.0, 1.0);
}`),
  'field.frag': shader(`
void main() {
  vec2 p = (gl_FragCoord.xy - 50.5) / 50.0;
  float d = length(p) - 0.25;
  if (p.x < 0.0) d *= 2.0;
  float dist = d - 0.25;
  o = vec4(vec3(dist), 1.0);
}`),
  'ray.frag': shader(`
void main() {
  float t = 0.0;
  for (int i = 0; i < 20; i++) {
    float d = (gl_FragCoord.x < 50.0 ? 0.5 : 1.5) * (8.0 - t);
    if (d < 0.3) break;
    t += d;
  }
  o = vec4(t / 16.0);
}`),
});

/** The middle of the first character of this text in a line. */
function spotOf(figure: FigureOnPage, line: number, text: string): Promise<Spot> {
  return figure
    .line(line)
    .locator('code')
    .evaluate((code, text): Spot => {
      let offset = code.textContent.indexOf(text);
      const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
      while (texts.nextNode() && offset >= (texts.currentNode as Text).length)
        offset -= (texts.currentNode as Text).length;
      const range = new Range();
      range.setStart(texts.currentNode, offset);
      range.setEnd(texts.currentNode, offset + 1);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, text);
}

const says = (figure: FigureOnPage, part: string, pattern: RegExp) =>
  eventually(async () => {
    const text = await figure.part(part).filter({ visible: true }).first().innerText();
    return pattern.test(text) || text;
  }, true);
const choose = (figure: FigureOnPage, line: number) => figure.line(line).locator('.gutter').click();
const linesWith = (figure: FigureOnPage, mark: string) =>
  figure.host
    .locator(`[data-line][${mark}]`)
    .evaluateAll((rows) => rows.map((row) => Number(row.dataset.line)));
const tintAt = (figure: FigureOnPage, x: number, y: number) =>
  figure.host
    .locator('.tint')
    .evaluate(
      (canvas: HTMLCanvasElement, { x, y }) => [
        ...(canvas.getContext('2d')?.getImageData(x, canvas.height - 1 - y, 1, 1).data ?? []),
      ],
      { x, y },
    );

test('loops, calls, sub-expressions and parts open on request', async (t) => {
  const figure = await show(
    t,
    '<frag-scope src="run.frag" size="10 10" pixel="0.35 0.45" map="grey" range="0 10"></frag-scope>',
    {
      permissions: ['clipboard-read', 'clipboard-write'],
    },
  );
  const { page } = figure;
  const stage = await figure.box('stage');
  assert.equal(await figure.part('sparkline').count(), 0);
  assertNear(await figure.numbers(9), [6], 0);
  await figure.button('3×').click();
  assert.equal(
    await figure.line(9).locator('[part="sparkline"] path').getAttribute('d'),
    'M0 0h0L1 -333h0L2 -1000h0',
  );
  await figure.host.getByRole('slider', { name: 'Iteration' }).press('ArrowLeft');
  assertNear(await figure.numbers(9), [2], 0);
  await choose(figure, 9);
  await says(figure, 'banner', /iteration 2 of 3/);
  await eventually(() => figure.color(0.95, 0.5), [51, 51, 51]);
  await says(figure, 'legend', /not reached/);
  await figure.button('2 of 3').click();
  assertNear(await figure.numbers(9), [6], 0);

  const product = await spotOf(figure, 11, '* p');
  await page.mouse.move(...product);
  await says(figure, 'tip', /vec2\s+6\.000\s+8\.000/);
  await page.mouse.click(...product);
  await says(figure, 'banner', /Line 11: d\b/);
  await page.mouse.click(...product);
  await says(figure, 'banner', /Line 11: 2\.0 \* p/);
  await eventually(() => figure.color(0.15, 0.25), [51, 102, 0]);

  await choose(figure, 6);
  await page.mouse.dblclick(...product);
  await says(figure, 'banner', /Line 11: 2\.0 \* p/);

  await figure.button('More').click();
  await figure.button('Open sdCircle').last().click();
  await says(figure, 'call', /sdf2d\.glsl[^]*6\.000\s+8\.000[^]*3\.000[^]*7\.000/);
  await figure.part('call').locator('.gutter:is(button)').last().click();
  await says(figure, 'banner', /sdf2d\.glsl[^]*call 2 of 2/);
  await eventually(() => figure.color(0.05, 0.25), [26, 26, 26]);
  await figure.button('Close sdCircle').click();

  await choose(figure, 12);
  if (await figure.part('details').isHidden()) await figure.button('More').click();
  await figure.button('Unfold').click();
  await figure.host.getByRole('button', { name: 'hit.basis' }).click();
  await says(figure, 'details', /hit\.basis\[1\]\s+5\.000\s+6\.000/);
  await figure.button('Copy').first().click();
  await eventually(
    () => page.evaluate(() => navigator.clipboard.readText()),
    'Hit(3.6666667, mat2(3.0, 4.0, 5.0, 6.0))',
  );

  await choose(figure, 9);
  await figure.button('Plot').click();
  await says(figure, 'tool', /sum along row 4[^]*72\s+0/);
  assert.deepEqual(await figure.box('stage'), stage);
});

test('Reset closes the loops, details and calls that were opened', async (t) => {
  const figure = await show(
    t,
    '<frag-scope src="run.frag" size="10 10" pixel="0.35 0.45" line="11"></frag-scope>',
  );
  await figure.button('3×').click();
  await figure.button('More').click();
  await figure.button('Open sdCircle').last().click();
  const opened = figure.host.locator(
    ':is([part="call"], [part="details"], [part="sparkline"], .scrubber):visible',
  );
  await eventually(async () => (await opened.count()) >= 4, true);
  await figure.button('Reset').click();
  await eventually(() => opened.count(), 0);
  await figure.button('More').click();
  await figure.button('Open sdCircle').last().click();
  await says(figure, 'call', /6\.000\s+8\.000/);
});

test("the values' divider covers no part of a line's details", async (t) => {
  const figure = await show(t, '<frag-scope src="run.frag" line="11"></frag-scope>');
  await figure.button('More').click();
  await figure.button('Open sdCircle').last().waitFor();
  const covers = (selector: string) =>
    figure.host.locator(selector).evaluate((row) => {
      const root = row.getRootNode() as ShadowRoot;
      const divider = root.querySelector('.values-divider') as HTMLElement;
      const x = divider.getBoundingClientRect().x + 3;
      return root.elementFromPoint(x, row.getBoundingClientRect().y + 8) === divider;
    });
  assert.equal(await covers('[data-line="11"]'), true);
  assert.equal(await covers('[part="details"]'), false);
});

test('the banner and the legend fade while they lie over the probed pixel', async (t) => {
  const figure = await show(t, '<frag-scope src="union.frag" line="5"></frag-scope>', PHONE);
  const stage = await figure.box('stage');
  for (const [under, clear] of [
    ['banner', 'legend'],
    ['legend', 'banner'],
  ]) {
    const { x, y, height } = await figure.box(under);
    const pixel = [(x + 20 - stage.x) / stage.width, 1 - (y + height / 2 - stage.y) / stage.height];
    await figure.host.evaluate((host, text) => host.setAttribute('pixel', text), pixel.join(' '));
    const opacityOf = (part) =>
      figure
        .part(part)
        .first()
        .evaluate((box) => +getComputedStyle(box).opacity);
    await eventually(async () => (await opacityOf(under)) < 0.5, true);
    assert.equal(await opacityOf(clear), 1);
  }
});

test('why lights the one shape under the pointer, and a condition that skipped a write', async (t) => {
  const figure = await show(t, '<frag-scope src="union.frag" size="100 50"></frag-scope>');
  await figure.button('Why?').click();
  for (const shape of [0, 6, 9]) {
    await figure.pointAt((shape + 0.6) / 10, 0.5);
    assert.deepEqual(await linesWith(figure, 'data-lit'), [5 + shape, 15, 16, 17]);
  }
  const opacity = (line: number) =>
    figure
      .line(line)
      .locator('.text')
      .evaluate((text) => +getComputedStyle(text).opacity);
  assert.ok((await opacity(5)) < 0.5 && (await opacity(14)) === 1);
  await figure.run(
    (element) => void (element.source = element.source.replace('void main', '\nvoid main')),
  );
  await eventually(() => linesWith(figure, 'data-lit'), [15, 16, 17, 18]);
  await figure.button('Reset').click();
  assert.ok(await figure.part('tool').isHidden());
  assert.equal(await opacity(6), 1);
});

test(
  'a shader that branches on a sine hash shows the GPU’s branch, with Why to match',
  onlyChromium('Mesa’s sine is too good to differ here'),
  async (t) => {
    const figure = await show(
      t,
      '<frag-scope src="hash.frag" size="64 2" tool="why"></frag-scope>',
    );
    const isRed = async (x: number) => (await figure.color((x + 0.5) / 64, 0.25))[0] === 255;
    const cpuReds = await figure.run((host) =>
      Array.from({ length: 64 }, (_, x) => host.probe(x, 0).color[0] === 1),
    );
    let x = 0;
    while (x < 63 && (await isRed(x)) === cpuReds[x]) x++;
    const red = await isRed(x);
    assert.notEqual(red, cpuReds[x]);

    await figure.host.evaluate((host: FragScope, x) => host.pin(x, 0), x);
    const verdict = figure.button("GPU's values · colour depends on the driver");
    await verdict.waitFor();
    assert.equal(await figure.text(6), `${red}`);
    assert.equal(((await figure.numbers(5))[0] ?? NaN) > 0.5, red);
    assert.equal(await figure.text(red ? 9 : 7), 'not run');
    assert.deepEqual(await linesWith(figure, 'data-lit'), [4, 5, 6, red ? 7 : 9]);
    assert.deepEqual(await linesWith(figure, 'data-note="gpu"'), [5]);

    await verdict.click();
    await says(figure, 'tool', /noise is [\d.]+ on the CPU and [\d.]+ on the GPU.*sine hash/);
    await figure.button("Show the CPU's values").click();
    await says(figure, 'bar', /CPU's values/);
    assert.equal(await figure.text(6), `${!red}`);
    await figure.button('Close').click();
    assert.equal(await figure.text(6), `${red}`);
  },
);

test(
  'a difference that the colour does not show is no warning, and is one click away',
  onlyChromium('Mesa’s sine is too good to differ here'),
  async (t) => {
    const figure = await show(t, '<frag-scope src="faint.frag" size="64 64"></frag-scope>');
    await figure.rouse();
    await figure.button("GPU's values").waitFor();
    assert.deepEqual(await linesWith(figure, 'data-note="gpu"'), []);
    await figure.button("GPU's values").click();
    await says(figure, 'tool', /GPU differs at line 4[^]*sine hash[^]*look the same/);
    assert.deepEqual(await linesWith(figure, 'data-note="gpu"'), [4]);
  },
);

test('a run too long for a software driver says where the GPU’s values stop', async (t) => {
  const figure = await show(t, '<frag-scope src="long.frag" size="2 2"></frag-scope>');
  await figure.rouse();
  const verdict = figure.button("GPU's values, in part");
  assert.match(
    (await verdict.getAttribute('title')) ?? '',
    /stop at line \d \(iteration \d+ of 50000\), and the CPU worked out the rest/,
  );
});

test('without WebGL2 it says that the GPU was not asked', async (t) => {
  const before = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(this: HTMLCanvasElement, kind: string) {
        return kind === '2d' ? getContext.call(this, kind) : null;
      },
    });
  };
  const figure = await show(t, '<frag-scope src="hash.frag" size="8 8" tool="gpu"></frag-scope>', {
    before,
  });
  await says(figure, 'tool', /CPU's values[^]*cannot be asked/);
});

test('hazards are marked unasked, and scans find them, count costs and can be cancelled', async (t) => {
  const figure = await show(t, '<frag-scope src="root.frag" size="40 20"></frag-scope>');
  assert.equal(await figure.part('remark').count(), 0);
  await figure.pointAt(10.5 / 40, 0.5);
  assert.equal(await figure.line(5).locator('[part="remark"]').innerText(), 'square root of -0.25');

  await says(figure, 'bar', /Line 5: square root of -0\.25/);

  await figure.button('Find problems').click();
  await figure.host
    .getByRole('button', { name: /Line 5: square root of -5\.25 · 220 pixels, 28%/ })
    .click();
  assert.deepEqual(await figure.run(({ pixel }) => pixel), { x: 5, y: 9 });
  assert.ok((await tintAt(figure, 10, 3))[3] && !(await tintAt(figure, 11, 3))[3]);

  await figure.button('Cost').click();
  // A subtraction, a root and a store.
  assert.equal(await figure.line(5).locator('[part="cost"]').innerText(), '3');
  await says(figure, 'tool', /The average is \d+/);

  await figure.run((element) => {
    element.setAttribute('size', '400 400');
    element.setUniform('rounds', 3000);
  });
  const meter = figure.host.getByRole('progressbar');
  await eventually(
    () => meter.evaluate(({ value }: HTMLProgressElement) => value > 0 && value < 1),
    true,
  );
  await figure.button('Cancel').click();
  assert.ok(
    (await figure.part('tool').isHidden()) && (await figure.host.locator('.tint').isHidden()),
  );
});

test('a distance is drawn as a circle, and the line that breaks it is named', async (t) => {
  const figure = await show(
    t,
    '<frag-scope src="field.frag" size="100 100" pixel="0.905 0.505" line="dist"></frag-scope>',
  );
  await figure.button('More').click();
  await figure.button('Distance?').click();
  await says(
    figure,
    'tool',
    /Position \(a guess\)[^]*It claims 0\.3\. Slope 1, as a true distance has/,
  );
  const picture = await figure.box();
  const circle = await figure.host
    .locator('.claim circle')
    .evaluate((each) => each.getBoundingClientRect().toJSON());
  assertNear(
    [circle.width / picture.width, (circle.x + circle.width / 2 - picture.x) / picture.width],
    [0.3, 0.905],
    0.01,
  );

  await figure.pointAt(0.2, 0.5);
  await says(figure, 'tool', /Slope 2: it overstates the distance\. It stops being one at line 6/);
  assert.deepEqual(await linesWith(figure, 'data-note="culprit"'), [6]);
  await figure.button('Slope map').click();
  await eventually(() => tintAt(figure, 80, 40), [217, 219, 214, 255]);
  assertNear(await tintAt(figure, 20, 40), [217, 31, 26, 255], 2);

  await figure.run((element) => element.setAttribute('tool', 'slope dist p'));
  await says(figure, 'tool', /Position(?! \()/);
  await figure.run((element) => element.setAttribute('tool', 'slope dust'));
  await says(figure, 'notice', /sets no variable dust/);
});

test(
  'on a phone, a tap shows a sub-expression and a ray shows its overshoot',
  onlyChromium('it needs a touch screen'),
  async (t) => {
    const figure = await show(
      t,
      '<frag-scope src="ray.frag" size="100 50" pixel="0.2 0.5" tool="ray"></frag-scope>',
      PHONE,
    );
    await says(
      figure,
      'tool',
      /Distance \(a guess\)[^]*5 steps, ending 7\.5 along the ray at a distance of 0\.25/,
    );
    assert.deepEqual(
      [await figure.host.locator('.step').count(), await figure.host.locator('.overshot').count()],
      [5, 0],
    );
    await figure.host.locator('.step .dot').nth(1).tap({ force: true });
    assertNear(await figure.numbers(6), [2], 0);

    await figure.page.touchscreen.tap(...(await figure.spot(0.8, 0.5)));
    await says(figure, 'tool', /Step 1 overshot: it landed 6 past the surface/);
    assert.equal(await figure.host.locator('.overshot').count(), 1);
    await figure.page.evaluate(() => scrollTo(0, 0));
    await figure.page.touchscreen.tap(...(await spotOf(figure, 6, '- t')));
    await says(figure, 'tip', /float\s+-4\.000/);
  },
);
